"""The things on a page that can be read, exported or copied."""

from parsy import alt, seq

from taskpilot_api.planning.grammar import contacts, images, links, metadata, page_text, tables
from taskpilot_api.planning.grammar.places import place
from taskpilot_api.planning.grammar.words import also

# Images come before links, since "links to the images" starts like "links".
_subject = alt(*(part.subject for part in (contacts, images, links, metadata, tables, page_text)))

subjects = seq(_subject.sep_by(also, min=1), place).combine(lambda reads, there: there + reads)
