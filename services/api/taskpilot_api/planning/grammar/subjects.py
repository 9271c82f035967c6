"""The things on a page that can be read, exported or copied."""

from itertools import chain

from taskpilot_api.planning.grammar import contacts, images, links, metadata, page_text, summary
from taskpilot_api.planning.grammar.data import selection
from taskpilot_api.planning.grammar.data.parts import arranged
from taskpilot_api.planning.grammar.data.qualifiers import limit, qualifiers, several, shaping
from taskpilot_api.planning.grammar.guided import Guided, alt, longest, remembered, seq
from taskpilot_api.planning.grammar.places import place
from taskpilot_api.planning.grammar.words import also, maybe

# Images come before links, since "links to the images" starts like "links".
any_list = alt(*(part.subject for part in (contacts, images, links)))
_subject = any_list | metadata.subject | page_text.subject

_reads = (contacts.both | _subject.times(1)).sep_by(also, min=1).map(
    lambda reads: [*chain.from_iterable(reads)]
) | seq(limit, any_list)
# Lists are always given without repeats.
_once_each = maybe("without duplicates|with no duplicates|deduplicated")
_shaped = several(shaping.times(1))
_others = seq(_reads << _once_each, _shaped, place << _once_each, _shaped).combine(arranged)

subjects = remembered(longest(_others, summary.subject, selection.subject))


def delivered(what: Guided, where: Guided) -> Guided:
    """In "export the table to CSV sorted by price", the sorting comes first all the same."""
    return seq(what, where, qualifiers).combine(
        lambda read, deliveries, more: [*arranged(read, more), *deliveries]
    )
