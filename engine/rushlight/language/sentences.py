"""Where the first sentence of a line ends. The next is found only once that has been played."""

import re

from rushlight.game.explore import rooms
from rushlight.game.hero import creation
from rushlight.game.kernel.nouns import BY_WORDS, Words, best_fits, words
from rushlight.game.kernel.registry import Refused
from rushlight.language import (
    listeners,
    offers,
    paraphrase,
    prompts,
    questions,
    senses,
    things,
    ways,
)
from rushlight.language.choosing import pick
from rushlight.language.grammar import (
    MOST_WORDS,
    among,
    first_words,
    grammar,
    has,
    is_adverb,
    is_verb,
    readings,
    text_verb,
    without_lead_in,
)
from rushlight.language.situation import Situation, bare

_BREAK = re.compile(r"(?: ?(?:[;,]|\.(?= |$)|(?<=[?!]) |\b(?:then|and)\b) ?)+", re.IGNORECASE)
_SOFT = re.compile(r"(?i)[ ,]*(?:and[ ,]*)?")
_HOPE = re.compile(
    r"(?i),? and (?:see|find out) (?!what(?:'?s| is) in(?:side| it))"
    r"(?:what|if|whether|where|how|who)\b[^;.]*\.?$|,? and see\.?$"
)
_QUOTED = re.compile(r"""["“][^"“”]+["”]|(?<!\w)['‘][A-Z][^'‘’]+[.!?]['’](?!\w)""")
REACH = 400  # characters in which a sentence must end
# After these the rest of the line is the player's own text, punctuation and all.
FREE_TEXT = (
    *("note", "ask", "name", "try", "clock", "project", "work", "reflect", "regroup"),
    *("assign", "resist", "armour", "@set", "@dice"),
)


def first(at: Situation, line: str, depth: int = 0) -> tuple[str, str]:
    """`take torch and rope. n` is `take torch and rope`, and then `n`."""
    line = _without_a_hope(at, line)
    gaps = list(_BREAK.finditer(_QUOTED.sub(_blanked, line[:REACH])))
    if not gaps or creation.is_naming(at.crawl) or (len(line) < REACH and picks(at, line)):
        return line, ""
    if len(line) < REACH and prompts.yes_or_no(at, line):
        return line, ""
    if gaps[0].start() == 0 and depth < 3 and (rest := line[gaps[0].end() :].lstrip(" ;,.")):
        return first(at, rest, depth + 1)
    own = text_verb(line, at.crawl.registry)
    spoken = own and own[0].name == "ask" and listeners.addressee(at, words(own[1][:80]), "person")
    if own and own[0].name in FREE_TEXT and not spoken and not own[1].startswith("about "):
        return line, ""
    ends = [gap.start() for gap in gaps[1:]] + [REACH]
    for gap, end in zip(gaps[:MOST_WORDS], ends, strict=False):
        before, after = line[: gap.start()], line[gap.end() : end]
        if not before:
            break
        if not after.strip("?! "):
            return before + "?" * ("?" in after), ""
        if _only_leads_up(at, before, gap[0], after) and not picks(at, before):
            return first(at, line[gap.end() :], depth + 1) if depth < 3 else (line, "")
        if _ends_here(at, before, gap[0], after):
            return before, line[gap.end() :]
    return line, ""


def is_quoted(sentence: str) -> bool:
    return bool(_QUOTED.fullmatch(sentence))


def has_a_quote(line: str) -> bool:
    return '"' in line or bool(_QUOTED.search(line))


def _blanked(quoted: re.Match[str]) -> str:
    """No sentence ends within what is said aloud, unless that is the whole line."""
    return quoted[0] if quoted[0] == quoted.string else "_" * len(quoted[0])


def _without_a_hope(at: Situation, line: str) -> str:
    """`go north and see what is there` is one deed."""
    hope = _HOPE.search(line) if len(line) < REACH else None
    if hope and any(len(word) > 3 and ways.heading((word,)) for word in words(hope[0])):
        return line  # which says where to look
    if not hope or text_verb(line, at.crawl.registry) or picks(at, line):
        return line
    return line[: hope.start()] if without_lead_in(words(line[: hope.start()]))[1:] else line


def _only_leads_up(at: Situation, before: str, gap: str, after: str) -> bool:
    """In `sneak up and stab it`, nobody is going upstairs."""
    said, following = without_lead_in(words(before)), without_lead_in(words(after))
    said = tuple(word for word in said if not (is_adverb(word) and word.endswith("ly"))) or said
    going = (each for each in readings(following[:8], at.crawl.registry) if each.verb == "go")
    retreating = " ".join(said) in among("giving_ground") and _SOFT.fullmatch(gap)
    if retreating and any(each.thing for each in going):
        return True  # `back away and climb down` is one move
    onward = gap.strip() in (",", ".") and said in (("forward",), ("forwards",), ("ahead",))
    if ways.heading(following) and (
        onward or (gap.strip() == "," and ways.is_only_going(at, said))
    ):
        return True  # `onward, east` is one move
    blows = all(each and senses.deed(each)[0][:1] == ["attack"] for each in (said, following))
    if blows and not said[1:] and _SOFT.fullmatch(gap):
        return True  # `lunge and stab it` is one blow
    stalking = grammar().opening(said, "preambles") > 1 and at.crawl.state.phase == "fight"
    if stalking and _SOFT.fullmatch(gap) and "attack" in senses.deed(following)[0]:
        return True
    if (
        not _SOFT.fullmatch(gap)
        or " ".join(said) not in among("preambles") | among("giving_ground")
        or not following
    ):
        return False
    sorts = senses.deed(following)[0]
    is_exit = any(way.direction == said[-1] for way in rooms.known_ways(at.crawl))
    whole = (*said, "and", *following)
    in_place = {"attack", "shoot"} if said[0] not in ("step", "stand") else set(sorts)
    if " ".join(said) in among("giving_ground") and not in_place.intersection(sorts):
        return False
    return ("attack" in sorts or not is_exit) and not paraphrase.spans(at, whole, len(said))


def picks(at: Situation, text: str) -> bool:
    try:
        return bool(pick(text, at.choices))
    except Refused:
        return False


def _ends_here(at: Situation, before: str, gap: str, after: str) -> bool:
    said, following = words(before), words(after)
    if ";" in gap or not (said and following):
        return True
    if _is_within_a_name(at, said[-1], words(gap) if gap.strip(" ,.") else (), following[0]):
        return False
    if gap.strip() in (",", "!") and (
        listeners.vocative(at, f"{before}{gap}{after}")
        or (questions.is_question(following, "") and listeners.is_away(at, said))
    ):
        return False
    if not _SOFT.fullmatch(gap) or (before.endswith("?") and is_a_command(at, after)):
        return True
    addressed = listeners.addressee(at, said, "companion", "person")
    everyone = at.crawl.state.party and " ".join(said) in among("everybody")
    if (everyone or (addressed and not addressed[1])) and not picks(at, before):
        return False
    if addressed and (second := listeners.addressee(at, following, "companion")):
        return second[0] != addressed[0]
    said = without_lead_in(said)
    if questions.is_question(said, "") or said[0] in ("ask", "say", "tell"):
        greeting = any(each.verb == "talk" for each in readings(said[:12], at.crawl.registry))
        parting = has(said, "partings") and not said[3:]
        two = all(
            grammar().opening(each, "open_questions") and each[2:] for each in (said, following)
        )
        return two or ((greeting or parting) and is_a_command(at, after))
    if questions.is_denial(said):
        # "Don't open it and take the gold" may deny both.
        return is_a_command(at, after) and (said[0] not in among("negations") or gap.strip() == ",")
    if _is_one_thought(at, said, before, following):
        return False
    listing = any(each.verb in among("several") for each in readings(said[:12], at.crawl.registry))
    ordering = said[0] in among("wanting") and any(p.sells for p in rooms.people(at.crawl))
    if not (listing or ordering):
        # `push myself and dodge` is not two choices, since the first would roll at once.
        pushing = said[0] == "push" and at.crawl.state.phase in ("threat", "fight")
        noun = not following[1:] and (following[0] in among("body") or following[0] in at.names)
        return not pushing and (not noun or is_a_command(at, after))
    described = len(following) == 2 and not is_verb(following[0], at.crawl.registry)
    name = following[1:] if described else following
    if following[1:2] in (("from",), ("off",)):
        name = following = following[:1]
    is_thing = best_fits(name, at.sight)[0] >= BY_WORDS and not ways.heading(name)
    # In `drop knife and club` nobody is to be clubbed, even with no club to drop.
    own = first_words(at.crawl.registry)[0]
    is_thing |= (
        not following[1:] and bool(senses.other_names(following[0])) and following[0] not in own
    )
    return not is_thing and (is_a_command(at, after) or "it" in following[1:])


def _is_one_thought(at: Situation, said: Words, before: str, following: Words) -> bool:
    """Speech, a manner tacked on, a way to rest, or one choice told in two clauses."""
    state, whole = at.crawl.state, (*said, "and", *following)
    if all(is_adverb(word) and word != "again" for word in following):
        return True
    if state.talking and not is_a_deed(at, said, before):
        return True
    if state.phase == "fight" and _are_manoeuvres(at, said, following):
        return True
    if state.phase in ("threat", *prompts.DICE_DOWN) and not picks(at, before):
        return True  # there is time for one reaction
    supper = said[0] == "eat" and not things.core(said[1:])
    bedtime = (supper or _is_bedtime(at, said)) and _is_bedtime(at, without_lead_in(following))
    one_rest = bedtime or (state.phase == "resting" and has(whole, "fasting"))
    return one_rest or paraphrase.spans(at, whole, len(said))


def _is_bedtime(at: Situation, said: Words) -> bool:
    verbs = {each.verb for each in readings(said[:12], at.crawl.registry)}
    wanted = {"rest", "eat", "campfire"} if at.crawl.state.phase == "resting" else {"rest"}
    return not wanted.isdisjoint((*verbs, *senses.deed(said)[0]))


def _are_manoeuvres(at: Situation, *clauses: Words) -> bool:
    """`yell at it and lure it between the trees` means one of the two, and is asked about."""
    found = (paraphrase.nearest(at, without_lead_in(each)) for each in clauses)
    return all(n and n[0].strong and n[0].choice.order.tag in offers.MANOEUVRES for n in found)


def is_a_deed(at: Situation, said: Words, text: str) -> bool:
    """In a talk, a sentence that does not start with one is speech, and is heard whole."""
    if (
        text.isdigit()
        or ways.is_a_bearing(at, said)
        or picks(at, text)
        or said[0] in ("again", "g")
    ):
        return True
    pointing = any(len(word) > 3 and word != "down" and ways.heading((word,)) for word in said)
    others = [each for each in at.of_kind("person") if bare(each.id) != at.crawl.state.talking]
    pointing |= best_fits(said[-1:], others)[0] >= BY_WORDS
    if (has(words(text), "promises") or has(said, "partings")) and not pointing:
        return False
    return bool(text_verb(text, at.crawl.registry) or readings(said[:12], at.crawl.registry))


def _is_within_a_name(at: Situation, last: str, gap: Words, following: str) -> bool:
    """`mortar and pestle`, `Mr. Snell`, or a label such as `Draw him out and bury him`."""
    wanted = f" {' '.join((last, *gap, following))} "
    names = [name for each in at.sight for name in (each.name, *each.aliases)]
    names += [text for choice in at.listed for text in (choice.label, *choice.phrases)]
    for verb in ("buy", "travel"):
        scope = at.crawl.registry.verbs[verb].nouns
        names += [each.name for each in scope(at.crawl)] if scope and gap else []
    marked = (name for name in names if gap or "," in name or "." in name)
    return any(wanted in f" {' '.join(words(name))} " for name in marked)


def is_a_command(at: Situation, text: str) -> bool:
    said, registry = without_lead_in(words(text)), at.crawl.registry
    if ways.is_a_bearing(at, said) or text.isdigit() or said[0] in ("again", "g", "undo"):
        return True
    if senses.deed(said)[1] and said[1:] and said[0] not in at.names:
        return True
    if text_verb(text, registry) or readings(said[:12], registry) or picks(at, text):
        return True
    return any(each.clear for each in offers.best(at, said[:12], at.listed))


def has_a_command(at: Situation, said: Words) -> bool:
    """Its verb is more than a gesture's, or it names something that is here."""
    found = readings(said[:12], at.crawl.registry)
    real = any(not each.gesture for each in found) or text_verb(" ".join(said), at.crawl.registry)
    return bool(real or ways.is_a_bearing(at, said) or at.names.intersection(said[1:]))
