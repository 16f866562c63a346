"""`python -m tests.faults [RULE...]`: seeds every fault, or those of some rules, one at a time."""

import sys
from concurrent.futures import ThreadPoolExecutor

from mermaid_rules.core.workers import usable_cores
from tests.faults.seeding import FAILED, status
from tests.faults.seeds import FAULTS

faults = [fault for fault in FAULTS if fault.rule in sys.argv[1:] or not sys.argv[1:]]
with ThreadPoolExecutor(usable_cores()) as pool:
    clean, *statuses = pool.map(status, [None, *faults])
if clean != 0:
    sys.exit("the tests fail with no fault seeded")
missed = [fault for fault, code in zip(faults, statuses, strict=True) if code != FAILED]
in_model = sum("/model/" in fault.file for fault in faults)
print(
    f"{len(faults) - len(missed)} of {len(faults)} seeded faults caught"
    f" ({len(faults) - in_model} in the engine, {in_model} in the model,"
    f" over {len({fault.rule for fault in faults})} rules)"
)
sys.exit("\n".join(f"missed: {fault}" for fault in missed) or None)
