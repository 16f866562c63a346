"""Decides claims about a game: with a proof, or with a game that the engine has replayed."""

from mermaid_rules.verify.checking import check
from mermaid_rules.verify.claim_files import claim
from mermaid_rules.verify.claims import Claim
from mermaid_rules.verify.ledger import load_claims, shipped_claims
from mermaid_rules.verify.results import Result

__all__ = ["Claim", "Result", "check", "claim", "load_claims", "shipped_claims"]
