"""For example: "draft a polite reply", "reply to this message thanking them"."""

from parsy import Result

from taskpilot.actions import GenerateReply
from taskpilot_api.planning.grammar.guided import Guided, peek, seq
from taskpilot_api.planning.grammar.spans import Span, quoted_text, typed
from taskpilot_api.planning.grammar.translate import language
from taskpilot_api.planning.grammar.words import (
    choice,
    comma,
    joining_word,
    maybe,
    number,
    phrase,
    token,
)

_TONES = (
    "polite|friendly|formal|informal|professional|casual|warm|firm|short|brief|quick|concise|kind"
    "|nice|courteous|apologetic|enthusiastic|positive|neutral|direct|diplomatic|empathetic|funny"
    "|sympathetic|grateful|thankful|cheerful|helpful|respectful|assertive|detailed|thoughtful"
    "|thank-you|thank you|witty|simple"
)
_tone = choice({tone: tone for tone in _TONES.split("|")})
_tones = _tone.sep_by(maybe(",|and|but|yet"), min=1)
_adverb = choice({f"{tone}ly": tone for tone in _TONES.split("|")})
_manner = (
    _adverb.times(1)
    | phrase("in a|with a|in an|using a") >> _tones << phrase("tone|way|manner|style|voice")
    | comma.optional() >> maybe("and") >> phrase("keep it|make it") >> _tones
).optional([])
_message = phrase(
    "message|email|e-mail|mail|comment|post|review|thread|conversation|ticket|customer|question"
    "|enquiry|inquiry|complaint|tweet|chat|sender|invitation|invite|request|dm"
)
_the = phrase("this|that|the|the open|the last|the latest")
_this = _the >> _message << maybe("on this page") | phrase("this|it|them")
_drafting = (
    phrase(
        "draft|write|compose|generate|suggest|prepare|create|write up|come up with|give|make|craft"
    )
    >> maybe("me")
    >> maybe("a|an")
)
_head = (
    _drafting >> _tones.optional([]) << maybe("draft|email") << phrase("reply|response|answer")
    | _manner << phrase("reply|respond|write back")
    | _manner << phrase("answer") << peek(phrase("this") >> _message)
) + _manner << (maybe("to|for") >> _this).optional()

_lead = (
    token(lambda piece: piece.word.endswith("ing") or None)
    | phrase(
        "that|which|with|in which|and say|and thank|and ask|and tell|and decline|and accept"
        "|say|tell"
    )
    | phrase(
        "to say|to thank|to ask|to decline|to accept|to confirm|to apologise|to apologize|to let"
        "|to tell"
    )
    # "in the Comment box" is not about the wording.
    | phrase("in") >> (language | maybe("under|about") >> number)
    | token(lambda piece: piece.text == ":" or not piece.word or None)
)
_step = phrase(
    "copy|save|export|download|send|submit|post|click|press|hit|paste|put|type|forward|attach"
    "|delete|archive|close|mark|go|open|translate|summarise|summarize|don't send|do not send"
    "|email it|mail it|print it|share it"
)
_not_sent = phrase("but don't|but do not|but dont|without sending")
_SAYS_IT_ALL = ("declining", "accepting", "agreeing", "confirming", "apologising", "apologizing")
_DOES_MORE = ("sending", "attaching", "forwarding", "posting", "using")


def _read_instructions(tokens: Span, start: int) -> Result:
    """They run to the next step, so that "and send it" is never taken for part of the reply."""
    if not _lead(tokens, start).status or tokens[start].word in _DOES_MORE:
        return Result.failure(start, "what the reply should say")
    end = start + 1
    while end < len(tokens) and not (
        _not_sent(tokens, end).status or _next_step(tokens, end).status
    ):
        end += 1
    span = tokens[start + (tokens[start].word in (",", "and")) : end]
    while span and span[-1].word == ",":
        span = span[:-1]
    if len(span) < 2 and not (quoted_text(span) or (span and span[0].word in _SAYS_IT_ALL)):
        return Result.failure(start, "what the reply should say")
    return Result.success(end, typed(span))


_next_step = joining_word.times(1, 3) >> _step
_instructions = _next_step.should_fail("a reply") >> comma.optional() >> Guided(_read_instructions)

clause = seq(_head + _manner, _instructions.optional()).combine(
    lambda tones, instructions: [
        GenerateReply(tone=", ".join(tones) or None, instructions=instructions)
    ]
)
