"""A search index for English and Chinese together.

Chinese has no spaces, and a reader's query is not cut into words as a dictionary cuts a page. So
the index holds each character and each pair of neighbours, and a query asks for all of its pairs.
Then any run of characters in a page is found, be it a name, a word or a phrase.
"""

import re

from sphinx.search.en import SearchEnglish

_HAN = re.compile("([\u3400-\u9fff]+)")


class Bilingual(SearchEnglish):
    lang = "en-zh"
    js_splitter_code = r"""
var splitQuery = (query) =>
  query
    .normalize("NFKC")
    .split(/([\u3400-\u9fff]+)|[^\p{Letter}\p{Number}_]+/u)
    .filter((word) => word)
    .flatMap((word) =>
      /^[\u3400-\u9fff]{2}/.test(word)
        ? [...word.slice(1)].map((second, at) => word[at] + second)
        : [word],
    );
"""

    def split(self, input: str) -> list[str]:
        words = super().split(_HAN.sub(" ", input))
        for run in _HAN.findall(input):
            words += [*run, *(run[at : at + 2] for at in range(len(run) - 1))]
        return words

    def stem(self, word: str) -> str:
        return word if _HAN.match(word) else super().stem(word)
