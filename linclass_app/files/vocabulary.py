"""What tables commonly call their columns, as `name_key` spells it."""

import re

# The surest names come first.
LABEL_NAMES = [
    re.compile(r"class|label|target|klasse|classe|clase"),
    re.compile(r"species|variety|diagnosis|outcome|survived|churn|purchased|admitted|quality"),
    re.compile(r"(class|label|target|species) ?(name|id|label|variable)s?|classes|labels|classification"),
]
# These are often the class, but as often a feature, so they count only when they hold a few values.
POSSIBLE_LABEL_NAME = re.compile(r"y|category|group|cluster|type|result|response|default|.* (class|label)")
CLASS_PREFIX = re.compile(r"class|label|klasse|classe|clase|category|group|cluster|type|species")
ID_NAME = re.compile(
    r"(.* )?id|id .*|(row|case|sample|serial|obs|record)s?( ?(no|nr|num|number|names?|code number))?"
    r"|index|idx|no|nr|number|unnamed \d+|"
)
REMARK_NAME = re.compile(r"(remark|note|comment)s?")
TEXT_NAME = re.compile(r"(.* )?(text|message|sms|sentence|review|tweet|headline)s?")
SPLIT_NAME = re.compile(r"split|set|subset|partition")
HELD_OUT_NAME = re.compile(r"held ?out")
ORDER_NAME = "class order"
SUMMARY_NAME = re.compile(r"(grand )?totals?|sum|mean|average|median|summe|gesamt|mittelwert|moyenne")
# A later part of a sentence, as opposed to the name of a column.
CLAUSE = re.compile(r"(then|and|but|or|so|by|in|on|at|with|from|for|as|see|which|where|each|all) \w.*")
# Orange's one-line header puts a role, a type or both before a name: cD#kind.
FLAGGED_NAME = re.compile(r"(?=\w)(?:[CDST]?([cimw]?)|([cimw])[CDST])#([^\s\d].*)")


def is_label_name(key: str) -> bool:
    return any(pattern.fullmatch(key) for pattern in (*LABEL_NAMES, POSSIBLE_LABEL_NAME))
