"""How each built-in theme colours its parts, as the keys of layers."""

from __future__ import annotations

from cardgen.preview.design.field_layers import Entry

_OUTLINED = {"color": "white", "outline": "#100e16"}
THEME_COLORS: dict[str, dict[str, Entry]] = {
    "classic": {
        "ground": {"fill": "card"},
        "panel": {"fill": "#fffcf5", "radius": 2.2},
        "edge": {"stroke": {"color": "shade", "width": 0.45}, "radius": 2.6},
        "window": {"fill": {"colors": ["wash", "tint"], "radial": True}, "radius": [2.2, 2.2, 0, 0]},
        "emblem": {"fill": "card", "color": "ink", "stroke": {"color": "shade", "width": 0.9}},
        "head": {"color": "ink"},
        "band": {"fill": "shade", "color": "white"},
        "strip": {"fill": "wash", "radius": 1.4},
        "badge": {
            "fill": "shade",
            "color": "white",
            "stroke": {"color": "#fffcf5", "width": 0.55},
            "radius": 9,
        },
        "words": {"color": "#1c1917"},
    },
    "prototype": {
        "edge": {"stroke": {"color": "deep", "width": 0.45}, "radius": 2.2},
        "emblem": {"color": "deep"},
        "picture": {"fit": "contain"},
        "head": {"color": "#111111"},
        "band": {"fill": "white", "color": "deep", "stroke": {"color": "deep", "width": 0.25}},
        "badge": {
            "fill": "white",
            "color": "#111111",
            "stroke": {"color": "#111111", "width": 0.35},
            "radius": 1.8,
        },
        "words": {"color": "#111111"},
    },
    "full-art": {
        "ground": {"fill": {"colors": ["glow", "card"], "radial": True}},
        "panel": {"fill": "#100e16d6", "radius": 2},
        "emblem": {"color": "ink"},
        "head": _OUTLINED,
        "band": {"fill": "card", "color": "ink"},
        "strip": {"fill": "#ffffff1a", "radius": 1.4},
        "badge": {"fill": "shade", "color": "white", "stroke": {"color": "white", "width": 0.5}, "radius": 9},
        "words": {"color": "white"},
    },
}
