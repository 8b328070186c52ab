"""Say each order of a file to the offline brain, and judge it from the world.

    python -m benchmarks.orders FILE.tsv [PATTERN]     only the orders that match

The file's columns are an order and what an earlier release made of it. A note in brackets is left out, so each order is
played once. A line that is no order, a standing order, and one that only steers the bot are not judged here.
"""

import csv
import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks.orders.checks import check_for
from benchmarks.orders.scene import OWNER, RULES, Yard
from minebrain import BadInput
from minebrain.language.goals import NotAnOrder, Speaker, read_goal

MINUTES = 20
MINUTES_FOR = {"drop": 0.5, "farm": 90}  # what is dropped is soon picked up again, and crops take their time
STEERING = re.compile(
    r"(?i)(stop|stay|wait|cancel|never ?mind|follow|guard|keep|don.t|.*whenever|go on|list|status|help|come$)"
)
ADMISSION = re.compile(r"(?i)\b(cannot|could not|do not|can't|no way|instead|nearest that|which do you mean)\b")


def verdict(order: str, before: str) -> tuple[str, str]:
    check = check_for(order)
    if STEERING.match(order) or (not check and is_no_order(order)):
        return "not judged", ""
    yard = Yard(order, check.needs if check else {})
    if check and check.first:
        yard.scene.say(OWNER, check.first, minutes=0.05 if order.startswith(("no", "actually")) else MINUTES)
    said = yard.scene.say(OWNER, order, minutes=MINUTES_FOR.get(order.split()[0], MINUTES))
    if check and check.holds(yard):
        return "done", ""
    words = " | ".join(said)
    if not any(line.startswith("Done") for line in said) and not ADMISSION.search(words):
        return "unfinished", words
    if not ADMISSION.search(words):
        return "misread or falsely done", words
    if len(said) > 1:
        return "failed, and said why", words
    if before.startswith("refused") and before != "refused wrongly":
        return "refused, as before", words
    return "refused by name" if " yet" in words else "refused", words


def is_no_order(order: str) -> bool:
    try:
        read_goal(order, RULES, Speaker(OWNER, chat=True))
    except BadInput as error:
        return isinstance(error, NotAnOrder)
    return False


def main(path: str, only: str = "") -> None:
    rows = list(csv.reader(Path(path).read_text(encoding="utf-8").splitlines(), delimiter="\t"))[1:]
    orders = {re.sub(r"^\[\w+\] | \(.*\)$", "", row[0]): row[1] for row in reversed(rows) if re.search(only, row[0])}
    totals: Counter[str] = Counter()
    for order, before in reversed(orders.items()):
        outcome, words = verdict(order, before)
        totals[outcome] += 1
        print(outcome, order, words, sep="\t", flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in totals.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:])
