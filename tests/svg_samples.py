"""One small drawing for each feature of SVG, on a 100 x 100 view."""

from build_tools import png

from cardgen.assets.drawings import data_address

BOX = '<rect x="15" y="15" width="70" height="70" {}/>'
LINE = '<path d="M20 80L50 20L80 80" fill="none" stroke="#000" stroke-width="12" {}/>'
STOPS = '<stop stop-color="#d00"/><stop offset="100%" stop-color="#00d" {}/>'
RING = "M10 10H90V90H10Z M30 30H70V70H30Z"
PICTURE = data_address("image/png", png("teal", (8, 4)))
TEXT = '<text x="50" y="60" font-size="30" font-family="Fira Sans" {}>Ab</text>'


def gradient(kind, attributes, stop="", shape=BOX):
    return f'<{kind} id="g" {attributes}>{STOPS.format(stop)}</{kind}>' + shape.format('fill="url(#g)"')


def drawing(body, root='viewBox="0 0 100 100"'):
    spaces = (
        'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:i="urn:editor"'
    )
    return f"<svg {spaces} {root}>{body}</svg>"


# These stay vector, so WeasyPrint must draw them as resvg does.
VECTOR = {
    "path": '<path d="M10 10h40q30 0 30 30t-10 30c-10 20-30 20-40 0s-10-20-20-10z" fill="#d00"/>',
    "arcs": '<path d="M20 50a30 20 30 1 0 60 0A15 15 0 0150 20zm0-40l9 9-9 9z" fill="rgb(0, 90, 200)"/>',
    "short numbers": '<path d="M10.5.5L9e1 10.5.5 90z"/>',
    "rect": '<rect x="10%" y="10" width="80%" height="60px" fill="teal"/>',
    "rect with one radius": BOX.format('ry="25"'),
    "circle and ellipse": '<circle cx="30" cy="30" r="20"/><ellipse cx="60" cy="70" rx="30" ry="15"/>',
    "lines": '<g stroke="red" stroke-width="6" fill="none"><line x2="90" y2="20"/>'
    '<polyline points="10,40 50,60 90,40"/><polygon points="10 90 50 70 90 90"/></g>',
    "even-odd fill": f'<path d="{RING}" fill-rule="evenodd"/>',
    "caps and joins": LINE.format('stroke-linecap="round" stroke-linejoin="bevel"'),
    "mitre": LINE.format('stroke-miterlimit="1.5" stroke-linecap="square"'),
    "dashes": LINE.format('stroke-dasharray="20, 10" stroke-dashoffset="8"'),
    "opacity of a shape": BOX.format('fill="red" stroke="blue" stroke-width="14" opacity=".5"'),
    "opacity of a group": f'<g opacity=".5">{BOX.format("")}<circle cx="80" cy="80" r="18" fill="red"/></g>',
    "opacity of a moved group": '<g opacity=".5" transform="translate(-200) scale(3)">'
    '<circle cx="80" cy="15" r="12"/></g>',
    "transforms": '<g transform="translate(50,10) scale(.6 .9)">'
    + BOX.format('transform="rotate(30 50 50), matrix(1 0 .3 1 -60 0)"')
    + "</g>",
    "current colour": f'<g color="green">{BOX.format("""fill="currentColor" """)}</g>',
    "hidden": BOX.format('style="display:none"') + '<circle r="30"/>',
    "style": BOX.format('fill="red" style="fill:#0a0;stroke:#000;stroke-width:4px;paint-order:normal"'),
    "style sheet": "<style>.a,.b{fill:#0a0} rect{stroke:red;stroke-width:8}</style>"
    + BOX.format('class="b"'),
    "use": '<defs><g id="a"><circle r="15"/></g></defs><use href="#a" x="25" y="25" fill="red"/>'
    '<use xlink:href="#a" transform="translate(70 70)"/>',
    "clip": '<clipPath id="c"><circle cx="50" cy="50" r="36"/></clipPath>'
    + BOX.format('clip-path="url(#c)"'),
    "clip of a moved group": '<clipPath id="c"><path d="M0 0H60L0 60z"/></clipPath>'
    f'<g clip-path="url(#c)" transform="translate(20 10)">{BOX.format("")}</g>',
    "linear gradient": gradient("linearGradient", 'x2="0" y2="1"'),
    "slanted gradient on a wide shape": gradient(
        "linearGradient", 'x2="1" y2="1"', shape='<rect y="30" width="100" height="30" {}/>'
    ),
    "gradient in user space": gradient("linearGradient", 'gradientUnits="userSpaceOnUse" x1="30" x2="70"'),
    "radial gradient": gradient("radialGradient", 'cx="40%" cy=".4" r=".5"'),
    "radial gradient in user space": gradient(
        "radialGradient", 'gradientUnits="userSpaceOnUse" cx="40" cy="40" r="40"'
    ),
    "gradient with opacity": gradient("linearGradient", "", shape=BOX.format('fill-opacity=".4" {}')),
    "gradient of a group": gradient("linearGradient", "", shape=f"<g {{}}>{BOX.format('')}</g>"),
    "gradient on a rounded box": gradient(
        "linearGradient", 'x2="1" y2="1"', shape=BOX.format('rx="30" ry="15" {}')
    ),
    "gradient on a path": gradient("linearGradient", "", shape='<path d="M50 5l40 45-40 45L20 50z" {}/>'),
    "fading colour": gradient("linearGradient", "", 'stop-opacity="0"').replace("#d00", "#00d"),
    "translucent fill": BOX.format('fill="red" fill-opacity=".5" stroke="blue" stroke-width="14"'),
    "translucent line": LINE.format('stroke-opacity=".4"'),
    "picture": f'<image x="10" y="10" width="80" height="80" preserveAspectRatio="none" href="{PICTURE}"/>',
    "text": TEXT.format('fill="red"'),
    "centred bold text": TEXT.format('text-anchor="middle" font-weight="bold"'),
    "italic text from the right": TEXT.format('text-anchor="end" font-style="italic"'),
    "an editor's notes": "<metadata><i:a/></metadata><i:view/><title>A</title>"
    + BOX.format('i:label="a" data-name="b"'),
}

PIXELS = {
    "blur": '<filter id="f"><feGaussianBlur stdDeviation="4"/></filter>' + BOX.format('filter="url(#f)"'),
    "CSS filter": BOX.format('fill="red" style="filter:drop-shadow(8px 8px 0 blue)"'),
    "mask": '<mask id="m"><circle cx="50" cy="50" r="30" fill="#aaa"/></mask>' + BOX.format('mask="url(#m)"'),
    "blend": BOX.format('fill="#ff0"') + '<circle r="60" fill="#0ff" style="mix-blend-mode:multiply"/>',
    "paint order": BOX.format('fill="gold" stroke="#000" stroke-width="24" paint-order="stroke"'),
    "paint order in a style sheet": "<style>rect{paint-order:stroke}</style>"
    + BOX.format('fill="gold" stroke="#000" stroke-width="24"'),
    "even-odd clip": f'<clipPath id="c"><path d="{RING}" clip-rule="evenodd"/></clipPath>'
    + BOX.format('clip-path="url(#c)"'),
    "clip of two shapes": '<clipPath id="c"><circle r="50"/><circle cx="90" cy="90" r="50"/></clipPath>'
    + BOX.format('clip-path="url(#c)"'),
    "linked gradient": f'<linearGradient id="a">{STOPS.format("")}</linearGradient>'
    '<linearGradient id="b" xlink:href="#a"/>' + BOX.format('fill="url(#b)"'),
    "repeating gradient": gradient("linearGradient", 'x2=".3" spreadMethod="reflect"'),
    "linked pattern": '<pattern id="a" width="40" height="40" patternUnits="userSpaceOnUse">'
    '<circle r="25"/></pattern><pattern id="b" href="#a"/>' + BOX.format('fill="url(#b)"'),
    "text on a path": '<path id="p" d="M10 80Q50 0 90 80" fill="none"/>'
    '<text font-size="24" font-family="Fira Sans"><textPath href="#p">Winding</textPath></text>',
    "marker": '<marker id="m" markerWidth="3" markerHeight="3">'
    '<rect width="2" height="2" fill="red"/></marker>' + LINE.format('marker-mid="url(#m)"'),
    "symbol": '<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol>'
    '<use href="#s" width="60"/>',
    "opacities": BOX.format(
        'fill="red" fill-opacity=".5" stroke="blue" stroke-width="14" stroke-opacity=".4"'
    ),
    "gradient on a curve": gradient(
        "linearGradient", 'x2="0" y2="1"', shape='<path d="M10 90C10-20 90-20 90 90z" {}/>'
    ),
    "fading gradient": gradient("linearGradient", "", 'stop-opacity="0"'),
    "stroke from a style sheet": "<style>.a{stroke:blue;stroke-width:14;stroke-opacity:.4}</style>"
    + f'<g class="a">{BOX.format("")}</g>',
    "gradient on an ellipse": gradient(
        "radialGradient", "", shape='<ellipse cx="50" cy="50" rx="45" ry="25" {}/>'
    ),
    "gradient on a circle": gradient("radialGradient", "", shape='<circle cx="60" cy="50" r="35" {}/>'),
    "faded smooth curve": '<path d="M20 80C10 0 90 0 80 80S40 60 20 80z" opacity=".5"/>',
    "a feature that is on no list": BOX.format('transform="skewX(20)" transform-origin="50 50"'),
}
