"""The colours of classes, on a light and on a dark background. scene/colours.py has their names.

The first six are from Okabe and Ito's colour-blind-safe set. Each class also has a marker shape of its own.
The last six are for classes that are named for them, or given them. Black on dark and white on light are greys.
"""

LIGHT = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#7f7f7f", "#882255", "#999933"),
    *("#d7191c", "#dcc000", "#8e3bb8", "#8a5226", "#111111", "#bdb8ac"),
)
DARK = (
    *("#4aa8f0", "#ff8f3f", "#1fc79a", "#e592c0", "#f0e442", "#a8e4f7", "#9d8cff", "#b8b8b8", "#f0607e", "#b5b54a"),
    *("#ff4545", "#ffff66", "#c874f0", "#b5804f", "#6e6e6e", "#ffffff"),
)
