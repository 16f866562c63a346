import re
from collections import Counter

import pytest

from mermaid_rules.cli.layout import wrapped
from mermaid_rules.drawing.columns import width


def numbers(text):
    return Counter(re.findall(r"[0-9][0-9./%]*", text))


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("cells", [5, 31, 57, 80])
def test_no_number_of_a_table_is_split_or_lost(cli, monkeypatch, cells, lang):
    def odds(cells):
        monkeypatch.setattr("mermaid_rules.cli.output.Printer.room", lambda *_: cells)
        return cli(
            "odds", "--players", 1, "--ruling", "solo_length=until_flood", "--lang", lang
        ).out

    wide, narrow = numbers(odds(500)), odds(cells)
    assert wide["131/990"] == 2
    assert numbers(narrow) >= wide and set(numbers(narrow)) == set(wide)
    assert max(width(line) for line in narrow.splitlines() if "/" in line) <= max(cells, 20)


@pytest.mark.parametrize("cells", range(1, 60, 3))
def test_nor_of_a_sentence_without_spaces(cells):
    sentence = "最优期望终局得分（精确值）：123456789/12345678，约 10.0000，即13.2%"
    assert numbers(wrapped(sentence, cells)) == numbers(sentence)
    assert "".join(wrapped(sentence, cells).split()) == "".join(sentence.split())
