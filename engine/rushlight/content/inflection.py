"""Articles and plurals for the names of things, with no help from the writer.

No library does this: `inflect` takes several times the game's whole start-up to import, and
`inflection` gives "thiefs", "tooths" and "talismen".
"""

import re
from functools import lru_cache

_TAKES_AN = re.compile(
    r"(?i:hono|honest|hour|heir|8|1[18]\b|(?!uni[^mn]|u[bkrst][aeiou]|eu|onc?e\b|ewe)[aeiou])"
    r"|[FHLMNRSX]\b"
)
_OWN_ARTICLE = re.compile(r"(?i)(?:the|an?|some|your) (?=\S)")
# "Davy's horn" takes no article, but "Queen's die" does.
_RANKS = "King|Queen|Prince|Princess|Duke|Lord|Lady|Bishop|Abbot|Priest|Knight|Witch|Wizard|Devil"
_OWNED = re.compile(
    rf"(?!(?:{_RANKS}|\w{{3,}}(?:er|or|ist|man))['’])(?:(?:Mrs?|St|Old) )?[A-Z]\w*['’]s? "
)
# The head of a name is the word before the first of these, or else the last.
_AFTER_HEAD = re.compile(
    r"(?i) (?:of|in|on|with|from|for|to|at|without|under|beneath|behind|beyond) "
    r"|,| \(|-(?:of|at|in)-"
)
_LAST_WORD = re.compile(r"[^\W\d_]+$")

_IRREGULAR = {
    "child": "children",
    "person": "people",
    "ox": "oxen",
    "die": "dice",
    "foot": "feet",
    "tooth": "teeth",
    "goose": "geese",
    "mouse": "mice",
    "louse": "lice",
    "penny": "pennies",
    "fungus": "fungi",
    "cactus": "cacti",
    "magus": "magi",
    "homunculus": "homunculi",
    "larva": "larvae",
    "amphora": "amphorae",
    "codex": "codices",
    "vortex": "vortices",
    "cyclops": "cyclopes",
    "djinni": "djinn",
    "oasis": "oases",
    "quarterstaff": "quarterstaves",
    "dormouse": "dormice",
    "woodlouse": "woodlice",
    "staff": "staves",
    "succubus": "succubi",
}
_ENDINGS = [
    (r"(?<!hu)(?<!sha)(?<!talis)(?<!cai)(?<!otto)(?<!ger)(?<!\bro)man$", "men"),
    (r"(?:(?<=kni)|(?<=wi)|(?<=\bli))fe$", "ves"),
    (r"(?:(?<=[eoa]l)|(?<=[lh]ea)|(?<=loa)|(?<=thie)|(?<=[wch]ar)|(?<=hoo))f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?:(?<=her)|(?<=potat)|(?<=tomat)|(?<=ech)|(?<=volcan)|(?<=mosquit))o$", "oes"),
    (r"(?:(?<=[sxz])|(?<=[cs]h))(?<!stomach)(?<!monarch)(?<!loch)$", "es"),
    (r"$", "s"),
]
_UNCHANGED = (
    *("sheep", "deer", "fish", "folk", "swine", "vermin", "undead", "spawn", "trout", "salmon"),
    "moose",
)
_PLURALS = frozenset((*_IRREGULAR.values(), "men", "women", "cattle"))
_ONE_THOUGH_IN_S = re.compile(r"(?:ss|us|is|['’]s|\b(?:lens|atlas|canvas|gas|chaos|cyclops))$")
_PAIRS = (
    *("boots", "shoes", "sandals", "slippers", "gloves", "gauntlets", "mittens", "greaves"),
    *("bracers", "spectacles", "goggles", "trousers", "breeches", "tongs", "shears", "scissors"),
    *("pliers", "pincers", "manacles", "shackles", "bellows", "socks", "spurs"),
)
# What is measured rather than counted, by the word for one measure of it.
_MEASURES = {
    "suit": "armour armor mail chainmail",
    "piece": "chalk meat jewellery jewelry furniture clothing equipment amber ivory silver gold",
    "measure": "salt flour sand dust oil water ink wax tallow grease honey wine ale milk brandy "
    "powder grain tar incense moss wool twine food bread firewood gravel mud",
}
_MASS = {word: measure for measure, said in _MEASURES.items() for word in said.split()}


@lru_cache(maxsize=1024)
def definite(name: str) -> str:
    """`the torch`, but `The Ashen Crown` and `Davy's horn`."""
    if found := _OWN_ARTICLE.match(name):
        return name if found[0].lower() in ("the ", "your ") else f"the {name[found.end() :]}"
    return name if _OWNED.match(name) else f"the {name}"


@lru_cache(maxsize=1024)
def indefinite(name: str) -> str:
    """`a torch`, `an hourglass`, `a pair of boots`, `some salt`, `iron spikes`."""
    if _OWN_ARTICLE.match(name) or _OWNED.match(name):
        return name
    head = _split(name)[1].lower()
    if head.endswith(_PAIRS):
        return f"a pair of {name}"
    if _is_plural(head):
        return name
    if head in _MASS:
        return f"some {name}"
    return f"{'an' if _TAKES_AN.match(name) else 'a'} {name}"


@lru_cache(maxsize=1024)
def plural(name: str) -> str:
    """What follows a number: `vials of ink`, `pairs of boots`, `Ashen Crowns`."""
    if found := _OWN_ARTICLE.match(name):
        name = name[found.end() :]
    before, head, after = _split(name)
    word = head.lower()
    if not head or word.endswith(_UNCHANGED):
        return name
    if _is_plural(word):
        return f"{'pairs' if word.endswith(_PAIRS) else 'sets'} of {name}"
    if word in _MASS:
        return f"{plural(_MASS[word])} of {name}"
    several = _IRREGULAR.get(word) or next(
        re.sub(ending, new, word, count=1) for ending, new in _ENDINGS if re.search(ending, word)
    )
    return f"{before}{head[0]}{several[1:]}{after}"


def _split(name: str) -> tuple[str, str, str]:
    end = found.start() if (found := _AFTER_HEAD.search(name)) else len(name)
    head = _LAST_WORD.search(name, 0, end)
    return (name[: head.start()], head[0], name[end:]) if head else (name, "", "")


def _is_plural(word: str) -> bool:
    return word in _PLURALS or (word.endswith("s") and not _ONE_THOUGH_IN_S.search(word))
