"""The words by which a sentence means more than its values. All are case-folded."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CONDITIONS = _words("if unless until till when whenever whether otherwise else depending provided")
JOINERS = CONDITIONS | _words(
    """and or but then nor plus also while because so except excluding besides instead rather
    without not no never don't dont doesn't won't can't shouldn't only too with to from for in
    into on onto at by as of off about over under above below before after between via using
    than per near within like through during since up down out back away called named titled
    und oder aber nicht ohne mit et ou mais pas sans avec y o pero sin con"""
)
"""They add a clause or a qualification."""

RELATIVE = _words(
    """cheapest cheaper dearest priciest latest newest oldest earliest soonest nearest closest
    best worst highest lowest largest biggest smallest longest shortest fastest slowest most
    least fewest recent today tomorrow yesterday tonight now upcoming overdue expired unread
    available random all every each everyone everybody everything remaining monday tuesday
    wednesday thursday friday saturday sunday weekend"""
)
"""What they pick out depends on the day, or on what else the page holds."""

ORDINALS = {
    **dict.fromkeys(("first", "1st", "top"), 1),
    **dict.fromkeys(("second", "2nd"), 2),
    **dict.fromkeys(("third", "3rd"), 3),
    **dict.fromkeys(("fourth", "4th"), 4),
    **dict.fromkeys(("fifth", "5th"), 5),
    **dict.fromkeys(("last", "bottom"), -1),
}
SHIFTING = frozenset(ORDINALS) | _words(
    "next previous current other another week month quarter year"
)

VAGUE = _words(
    """something anything nothing someone somebody anyone anybody nobody none somewhere anywhere
    everywhere whatever whoever whichever what who whom whose which where why how same usual
    default whole entire twice thrice again once times later soon asap daily weekly monthly
    yearly quickly urgently immediately quietly silently privately publicly permanently
    temporarily manually automatically anonymously politely carefully slowly separately forever
    maybe perhaps etc blank empty alle alles tous tout todos todo"""
)
"""They ask for a value, or for a manner, and never are one."""

POINTERS = _words(
    """a an the i me my mine myself we us our ours you your yours he him his himself she her hers
    herself it its itself they them their theirs themselves this that these those here there some
    any both either neither few many much more less several half double others rest one ones two
    three four five six seven eight nine ten dozen is are was were be been am do does did has
    have had 's"""
)
"""Ordinary in a message, but no part of a name."""

NOT_VALUES = JOINERS | RELATIVE | SHIFTING | VAGUE | POINTERS

STATES = _words(
    """active inactive old new spam junk duplicate pending open unpaid paid stale urgent staff
    people team admin manager boss"""
)
"""In lower case, where a name was, they describe rather than name."""

PARTICLES = _words("of the de del della da di du la le van von der den ter bin ibn al el")
"""They may stand inside a name, as in Bank of America."""

INTRODUCING_A_MESSAGE = _words("say says saying reading message comment note text reply :")

CONTROLS = _words(
    """accept account action actions add agree apply approve archive back bag basket book buy
    cancel cart change check checkout choose clear close compose conditions confirm continue copy
    create dashboard delete details disable dismiss done download edit enable export filter find
    finish form go home html index invite list log login logout manage mark menu more move new
    next no ok okay open options order pay php place policy post preview privacy proceed profile
    publish read register reject remember remove rename reply reset restore results review save
    search select send settings share show sign sort start step submit subscribe terms
    unsubscribe update upload view yes get request reserve join keep
    want receive consent understand"""
)
"""What a site calls its own controls, whichever thing they are used on."""

MAKING = _words("add create make new set put use save send give get")
"""They say that something is to be done, and nothing of how."""

OPPOSITES = (
    ("public", "private"),
    ("visible", "hidden"),
    ("active", "inactive"),
    ("enabled", "disabled"),
    ("published", "draft"),
    ("optional", "required"),
    ("paid", "unpaid"),
)
"""A box that is named for one is left empty for the other."""

ASKING = _words("tell show me us check see find out look up do you know by until till since")
"""They may come before the "when" or "whether" of a question."""

AUXILIARIES = _words("is are was were do does did has have had will would can should must 's")
