"""A form whose fields are named after its own properties, and so take their place."""

SHADOWING = [
    "children",
    "id",
    "action",
    "method",
    "title",
    "style",
    "length",
    "elements",
    "hidden",
    "role",
    "name",
    "target",
]
_FIELDS = "".join(f"<label>Guest {name} <input name={name}></label><br>" for name in SHADOWING)
HOTEL = (
    f"<form method=post action=/sent><h2>Your stay</h2>{_FIELDS}"
    "<button name=submit>Book</button></form>"
)
