"""The prover for Mermaid Island."""
