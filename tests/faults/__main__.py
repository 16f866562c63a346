"""`python -m tests.faults`: seeds every fault, those named, or a rotating sample."""

import sys
from argparse import ArgumentParser

from mermaid_rules.runtime.workers import usable_cores
from tests.faults.choosing import named, sample
from tests.faults.groups import GROUPS
from tests.faults.running import run
from tests.faults.seeding import ROOT
from tools.rotation import commit_seed


def positive(text):
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main(arguments=None):
    parser = ArgumentParser(prog="python -m tests.faults")
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="such as ship, end.winner or ship:end.winner")
    add("--sample", type=positive, metavar="N", help="seed only N, spread over the groups")
    add("--seed", help="what picks the sample (default: the commit's id)")
    add("--judge", help="ask only this judge, such as examples")
    add("--workers", type=positive, default=usable_cores(), metavar="N", help="runs at a time")
    options = parser.parse_intermixed_args(arguments)
    if options.seed is not None and not options.sample:
        parser.error("--seed needs --sample")
    try:
        groups = named(GROUPS, options.names)
    except LookupError as error:
        parser.error(str(error))
    if options.judge:
        groups = [
            g._replace(judges=(j,)) for g in groups for j in g.judges if j.name == options.judge
        ]
        if not groups:
            parser.error(f"these faults have no judge called {options.judge}")
    if options.sample:
        seed = commit_seed(ROOT) if options.seed is None else options.seed
        groups = sample(groups, options.sample, seed)
        picked = (f"{group.name}:{fault.name}" for group in groups for fault in group.faults)
        print(f"--sample {options.sample} --seed {seed} picks", *picked, flush=True)
    return "\n".join(run(groups, ROOT, options.workers)) or None


if __name__ == "__main__":
    sys.exit(main())
