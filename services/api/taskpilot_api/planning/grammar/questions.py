"""For example: "ask: who signed it?", "what does this page say about refunds?".

A question is taken only if it says that it is about this page. Any other may need an errand.
"""

from collections.abc import Callable

from parsy import Result

from taskpilot.actions import Ask, CopyToClipboard
from taskpilot_api.planning.grammar.clauses import any_verb
from taskpilot_api.planning.grammar.formats import Save, files
from taskpilot_api.planning.grammar.guided import Guided, miss, peek
from taskpilot_api.planning.grammar.remember import colon
from taskpilot_api.planning.grammar.spans import Span, quoted_text, typed
from taskpilot_api.planning.grammar.words import joining_word, maybe, phrase

_WH = "what|what's|who|who's|whom|whose|when|where|why|how|which"
_YES_OR_NO = "does|did|is|are|was|were|has|do i|do we|do they|will i|will it"

_text = phrase(
    "page|web page|webpage|article|post|blog post|story|document|text|thread|email|message|paper"
    "|report|policy|contract|recipe|review|guide|table|listing|faq"
)
_here = phrase("this|the current|the open") >> _text | phrase("the") >> phrase(
    "page|article|text|author"
) << phrase("of|for|on|at|about|with|that").should_fail("this one")
_says = phrase(
    "say|says|said|mention|mentions|state|states|claim|claims|recommend|recommends|suggest|suggests"
    "|explain|explains|describe|describes|conclude|argue|mean|cover|discuss|tell me"
)
_about_this = (
    phrase("according to|based on|going by") >> _here
    | phrase("this|the") >> (_text | phrase("author")) >> _says
    | phrase("in|on") >> phrase("this") >> _text
    | phrase("wrote|published|signed|sent") >> phrase("this") >> _text
)
_asking = maybe("tell me") >> phrase(f"{_WH}|{_YES_OR_NO}")
_opens = _asking | phrase("tell me if|tell me whether")
_source_first = (
    (
        phrase("according to|based on|going by") >> _here
        | phrase("in|from") >> phrase("this") >> _text
    )
    >> maybe(",")
    >> _opens
)
# These want something done, or are about somewhere else.
_errand = phrase(
    "click|buy|book|order it|sign me|log in|open|go to|navigate|search|select|download|submit"
    "|compare|compared|versus|vs|other sites|elsewhere|cheaper|next page|other pages|all pages"
    "|every page|linked|you"
)
_next_step = (
    joining_word.times(1, 3) >> phrase("copy|save|export") >> phrase("it|that|the answer|to|as")
    | maybe(",") >> maybe("and") >> phrase("then") >> any_verb
)
_delivery = (
    joining_word.times(1, 3)
    >> (
        phrase("copy the answer").result([CopyToClipboard()]) << maybe("to the clipboard")
        | phrase("save the answer|export the answer") >> files.optional([Save()])
    )
).optional([])
_any_step = joining_word.times(1, 3) >> _opens.should_fail("a step") >> any_verb


def _question(is_about_this: Callable[[Span, Span], bool]) -> Guided:
    """It runs to the next step, so that "and copy the answer" is no part of it."""

    def match(tokens: Span, start: int) -> Result:
        ends = (at for at in range(start + 1, len(tokens)) if _next_step(tokens, at).status)
        span = tokens[start : next(ends, len(tokens))]
        question = (quoted_text(span) or typed(span)).strip()
        if not any(map(str.isalnum, question)) or not is_about_this(tokens[:start], span):
            return miss(start)
        return Result.success(start + len(span), [Ask(question=question)])

    return Guided(match)


def _has(words: Guided, span: Span) -> bool:
    likely = (at for at, token in enumerate(span) if token.word in (words.openers or ()))
    return any(words(span, at).status for at in likely)


def _is_only_a_question(earlier: Span, span: Span) -> bool:
    names_it = _source_first(span, 0).status or _has(_about_this, earlier[-4:] + span)
    return names_it and not _has(_errand, span) and not _has(_any_step, span)


marked = (
    (phrase("ask|question|answer this question") >> maybe("this page|the page") >> colon)
    | phrase("ask this page|ask the page")
) >> _question(lambda *_: True) + _delivery
clause = peek(_source_first | _opens) >> _question(_is_only_a_question) + _delivery
