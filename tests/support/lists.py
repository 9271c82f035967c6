"""Pages that show a long list a part at a time."""

import json

from tests.support.site import table

HEAD = ["Item", "Size"]


def rows(count, start=0):
    return [[f"Item {n}", str(n % 7)] for n in range(start, start + count)]


def linked(*sizes, pager='<a href="?page={next}">Next</a>', last=""):
    """Bodies for `Site.pages`. In `pager`, {next} is the number of the following page."""
    bodies, start = [], 0
    for number, size in enumerate(sizes, 1):
        onward = pager.format(next=number + 1) if number < len(sizes) else last
        bodies.append(f"{table(*rows(size, start), head=HEAD)}<p>{onward}</p>")
        start += size
    return bodies


def scripted(data, script, below=""):
    """A table whose `body` the script fills, with `html(rows)`, from `data`."""
    return f"""<table><thead><tr><th>Item<th>Size<tbody id=body></table>{below}
    <script>const data = {json.dumps(data)};
    const html = (some) => some.map((row) => `<tr><td>${{row.join("<td>")}}`).join("");
    {script}</script>"""


def recycling(data, *, delay=0):
    """A grid that moves ten elements about to show whichever rows are in view."""
    return f"""<div role=table style="width:400px">
    <div role=row><b role=columnheader>Item</b> <b role=columnheader>Size</b></div>
    <div id=panel style="height:200px;overflow:auto;position:relative">
    <div id=room style="height:{len(data) * 25}px"></div></div></div>
    <script>const data = {json.dumps(data)};
    room.innerHTML = '<div role=row style="position:absolute;height:25px"></div>'.repeat(10);
    function draw() {{
      const first = Math.min(Math.floor(panel.scrollTop / 25), data.length - 10);
      for (let n = first; n < first + 10; n++) {{
        const row = room.children[n % 10];
        row.style.transform = `translateY(${{n * 25}}px)`;
        row.innerHTML = data[n].map((cell) => `<span role=cell>${{cell}}</span>`).join(" ");
      }}
    }}
    panel.onscroll = {f"() => setTimeout(draw, {delay})" if delay else "draw"};
    draw();</script>"""
