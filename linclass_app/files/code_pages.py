"""The code page in which a user's programs save text that is not Unicode.

A short table does not tell its own code page, so the user's language decides, as it does in a browser.
"""

import locale
import re
import sys

WESTERN = "cp1252"

# Those of Windows. A script or a region is named only where it changes the code page.
_LANGUAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq sr-latn sr-latin",
    "cp1251": "ba be bg kk ky mk mn ru sah sr tg tt uk",
    "cp1253": "el",
    "cp1254": "az ku tr uz",
    "cp1255": "he yi",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh zh-hans",
    "big5hkscs": "zh-hant zh-hk zh-mo zh-tw",
}
_CODE_PAGES = {language: page for page, languages in _LANGUAGES.items() for language in languages.split()}


def code_page_of(language: str | None) -> str:
    """Return the code page of a language such as "pl", "zh-TW" or "de_DE.UTF-8", or of this computer's for None."""
    if language is None:
        language = _computers_language()
    first, *others = re.split(r"[-_.@]", language.lower())
    tags = [*(f"{first}-{other}" for other in others), first]
    return next((_CODE_PAGES[tag] for tag in tags if tag in _CODE_PAGES), WESTERN)


def _computers_language() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetSystemDefaultLCID(), "")
    return locale.setlocale(locale.LC_CTYPE)  # without a second argument, it changes nothing
