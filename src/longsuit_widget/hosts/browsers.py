"""The oldest browsers that can show the table, and what to tell older ones."""

# Chrome and Safari are held by `AbortSignal.any`, which anywidget calls, and Firefox by
# `Intl.Segmenter`. js/build.js compiles for the same three.
OLDEST = {"Chrome": "116", "Safari": "17.4", "Firefox": "125"}

NEEDED = f"Long Suit needs {', '.join(map(' '.join, OLDEST.items()))} or newer."
TOO_OLD = f"This browser is too old. {NEEDED}"

# In JavaScript that any browser can parse.
IS_RECENT = (
    "(window.AbortSignal && AbortSignal.any && window.Intl && Intl.Segmenter"
    " && window.OffscreenCanvas)"
)
