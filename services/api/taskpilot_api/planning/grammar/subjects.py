"""The things on a page that can be read, exported or copied."""

from itertools import chain

from parsy import alt, seq

from taskpilot_api.planning.grammar import contacts, images, links, metadata, page_text, tables
from taskpilot_api.planning.grammar.places import place
from taskpilot_api.planning.grammar.words import also, maybe

# Images come before links, since "links to the images" starts like "links".
_subject = alt(*(part.subject for part in (contacts, images, links, metadata, tables, page_text)))

_reads = (contacts.both | _subject.times(1)).sep_by(also, min=1)
# Lists are always given without repeats.
_once_each = maybe("without duplicates|with no duplicates|deduplicated")

subjects = seq(_reads << _once_each, place << _once_each).combine(
    lambda reads, there: [*there, *chain.from_iterable(reads)]
)
