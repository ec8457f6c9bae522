"""The same four points, saved in many ways, read the same."""

import pytest

from linclass_app.files import read_points

X = [[1.5, -2.25], [3.0, 4.5], [5.75, 6.0], [7.5, 0.125]]
LABELS = ["red", "None", "red", "None"]
ROWS = "1.5,-2.25,red\n3,4.5,None\n5.75,6,red\n7.5,0.125,None\n"
CLEAN = "width,height,kind\n" + ROWS


def each_line(text, template):
    return "".join(template.format(*line.split(","), line=line, n=n) + "\n" for n, line in enumerate(text.splitlines()))


def european(text, separator):
    return text.replace(",", separator).replace(".", ",")


WITH_HEADER = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "tabs and spaces": each_line(CLEAN, "{0} {1}\t{2}"),
    "aligned": each_line(CLEAN, "{0:>8}{1:>8}  {2:<8}"),
    "decimal commas and semicolons": european(CLEAN, ";"),
    "decimal commas and tabs": european(CLEAN, "\t"),
    "decimal commas and spaces": european(CLEAN, " "),
    "decimal commas in quotes": each_line(CLEAN, '"{0}","{1}",{2}').replace(".", ","),
    "stray spaces": each_line(CLEAN, " {0} , {1} , {2} "),
    "quotes after spaces": each_line(CLEAN, '"{0}", "{1}", "{2}"'),
    "whole lines in quotes": each_line(CLEAN, '"{line}"'),
    "whole lines in the first column": each_line(CLEAN, "{0} {1} {2};;"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n  \n,,\n"),
    "empty columns": each_line(CLEAN, ",{line},,"),
    "title": "Flowers, measured in May, 2024\n\n" + CLEAN,
    "padded title": "Flowers,,\nRows:,4,\n,,\n" + CLEAN,
    "title above spaces": "My flower data\n" + CLEAN.replace(",", " "),
    "comments": "# from 1, 2, 3\n% more\n" + CLEAN.replace("3,4.5", "#9,9,red\n# note\n3,4.5") + "# end\n",
    "header as a comment": "# " + CLEAN,
    "header as a comment above spaces": "# made today\n# " + CLEAN.replace(",", " "),
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "repeated header": CLEAN.replace("5.75", "width,height,kind\n5.75"),
    "totals": CLEAN + "Total,8.375,\n",
    "R write.csv": '""' + each_line(CLEAN, '"{n}",{0},{1},"{2}"')[3:],
    "R write.table": each_line(CLEAN, '"{n}" {0} {1} "{2}"')[4:],
    "R row names in words": each_line(CLEAN, '"car {n}"\t{0}\t{1}\t"{2}"')[8:],
    "id column": "PlantId" + each_line(CLEAN, "{n}7,{line}")[2:],
    "hash column": "#" + each_line(CLEAN, "{n},{line}")[1:],
    "details that look like data": "Date,2024,5\n" + each_line(CLEAN, "{2},{0},{1}"),
    "unnamed label first": each_line(CLEAN, "{2},{0},{1}")[5:],
    "gap between single spaces": each_line(CLEAN, "{0} 9 {1} {2}").replace("9", "id", 1).replace("5.75 9", "5.75 "),
    "label first": each_line(CLEAN, "{2},{0},{1}"),
    "Markdown": "```\n" + each_line(CLEAN, "| {0} | {1} | {2} |").replace("\n", "\n|---|---:|:--|\n", 1) + "```\n",
    "ARFF": "% c\n@relation r\n@attribute width real\n@attribute height real\n@attribute kind {red,None}\n@data\n"
    + ROWS,
    "Orange's three lines": CLEAN.replace("\n", "\ncontinuous,continuous,discrete\n,,class\n", 1).replace(",", "\t"),
    "Orange's short types and listed values": CLEAN.replace("\n", "\nc,c,red None\n,,\n", 1),
    "Orange's one line": "C#width,C#height,cD#kind\n" + ROWS,
    "Orange's roles": "mC#age,C#width,height,Dc#kind,D#class\n" + each_line(ROWS, "{1},{line},s"),
    "Orange's roles in lines": "age,width,height,kind,class\nc,c,c,d,d\nignore,,,class,\n"
    + each_line(ROWS, "{1},{line},s"),
    "prose round a commented header": "# Leaves, picked today, two kinds\n# width,height,kind\n"
    + "# measured twice, then averaged, roughly\n"
    + ROWS,
    "prose under the header": CLEAN.replace("\n", "\nMeasured twice, then averaged, by hand\n", 1),
    "Ctrl-Z": CLEAN + "\x1a",
    "true minus sign": CLEAN.replace("-", "−"),
    "accounting minus": CLEAN.replace("-2.25", "(2.25)"),
    "exponents": CLEAN.replace("0.125", "1.25E-01"),
    "full-width digits": CLEAN.replace("1.5", "１．５"),
}
WITHOUT_HEADER = {
    "commas": ROWS,
    "title": "Some flowers\n" + ROWS,
    "comment with two commas": "# Leaves, picked today, two kinds\n" + ROWS,
    "comment of three words": "# Source: my notes\n" + ROWS.replace(",", " "),
    "decimal commas": european(ROWS, ";"),
    "decimal commas and spaces": european(ROWS, " "),
    "doubled tabs": ROWS.replace(",", "\t").replace("3\t", "3\t\t"),
    "doubled tabs saved by a spreadsheet": each_line(ROWS, "{line},").replace("3,4.5,None,", "3,,4.5,None"),
    "label first": each_line(ROWS, "{2} {0} {1}"),
}


@pytest.mark.parametrize("form", WITH_HEADER)
def test_a_resaved_table_gives_the_same_points_and_names(form):
    points = read_points(WITH_HEADER[form].encode())
    assert (points.X.tolist(), points.labels.tolist(), points.axis_names) == (X, LABELS, ("width", "height"))


@pytest.mark.parametrize("form", WITHOUT_HEADER)
def test_a_table_without_a_header_keeps_its_first_row(form):
    points = read_points(WITHOUT_HEADER[form].encode())
    assert (points.X.tolist(), points.labels.tolist()) == (X, LABELS)
    assert points.axis_names[0].startswith("column")


@pytest.mark.parametrize("name", ["BMI", "MZ", "ID3", "PAR1"])
def test_a_first_name_that_starts_like_a_binary_format_is_a_name(name):
    assert read_points(CLEAN.replace("width", name).encode()).axis_names == (name, "height")


@pytest.mark.parametrize("first", ["6,4,oak,elm,ash", "6.0,4.0,oak,elm", "Trees\n6,4,oak,elm,"])
def test_scikit_learns_line_of_counts_is_neither_a_header_nor_a_point(first):
    rows = "".join(f"{n}.5,2.1,0.3,1.1,{n % 2}\n" for n in range(6))
    points = read_points(f"{first}\n{rows}".encode())
    assert (len(points.X), points.axis_names, points.class_names) == (6, ("column 1", "column 2"), ("0", "1"))
    assert "above the table, from line 1" in points.notes[0]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("width,height,kind\ncm,(kg),", ("width (cm)", "height (kg)")),
        ("Sepal,Petal,Kind\nlength,length,", ("Sepal length", "Petal length")),
        ("2019,2020,class", ("2019", "2020")),
        ("0,1,target", ("0", "1")),
        ('"width\n(cm)",height,kind', ("width (cm)", "height")),
        ("a,a,a", ("a", "a")),
        ("C#1,D#2,kind", ("C#1", "D#2")),
        ("# Age, blood pressure, kind", ("Age", "blood pressure")),
        ("Leaf width,leaf height,tree kind", ("Leaf width", "leaf height")),
    ],
)
def test_unusual_headers_name_the_axes(header, names):
    points = read_points(f"{header}\n{ROWS}".encode())
    assert (points.X.tolist(), points.axis_names) == (X, names)


def test_the_default_header_of_pandas_is_not_a_point():
    assert read_points(b"0,1,2\n0.5,1.5,0\n2.5,3.5,1\n4.5,5.5,1\n").X[:, 0].tolist() == [0.5, 2.5, 4.5]


def test_a_first_row_that_counts_up_among_its_like_is_a_point():
    assert len(read_points(b"0,1,2\n1,0,1\n2,2,2\n3,1,1\n").X) == 4


@pytest.mark.parametrize("first_row", ["?,1,0", "about 2,1,0", "inf,1,0", "#N/A,1,0", ",1,0"])
def test_a_damaged_first_row_is_skipped_and_not_taken_for_a_header(first_row):
    points = read_points(f"{first_row}\n0.5,1.5,0\n2.5,3.5,1\n4.5,5.5,1\n".encode())
    assert points.axis_names == ("column 1", "column 2")
    assert points.notes[-1].startswith("Skipped 1 row")


@pytest.mark.parametrize("separator", [" ", "   ", "\t"])
@pytest.mark.parametrize("template", ["{0},{1},{2}", "{2},{0},{1}"])
def test_class_names_may_hold_spaces_without_quotes(separator, template):
    text = each_line(CLEAN, template).replace(",", separator).replace("None", "deep sea blue")
    points = read_points(text.encode())
    assert (points.X.tolist(), points.class_names) == (X, ("deep sea blue", "red"))


def test_two_word_classes_on_every_row_stay_whole():
    text = CLEAN.replace(",", " ").replace("red", "Iris setosa").replace("None", "Iris virginica")
    assert read_points(text.encode()).class_names == ("Iris setosa", "Iris virginica")


def test_a_blank_in_aligned_text_does_not_shift_the_cells():
    text = b"  a    b    c  kind\n1.0  2.0  3.0  p\n4.0       6.0  q\n7.0  8.0  9.0  q\n"
    assert read_points(text, "a", "c").X.tolist() == [[1, 3], [4, 6], [7, 9]]
    assert read_points(text, "a", "b").X.tolist() == [[1, 2], [7, 8]]


@pytest.mark.parametrize("text", [CLEAN + "1,5,2,red\n", CLEAN.replace(",", " ") + "1 red\n"])
def test_a_row_whose_cells_cannot_be_placed_is_reported(text):
    points = read_points(text.encode())
    assert points.X.tolist() == X
    assert points.notes[-1] == "Skipped 1 row where the number of cells does not match the columns: line 6."


def test_a_class_that_starts_with_a_hash_is_not_a_comment():
    assert read_points(b"#f00,1,2\n#00f,3,4\n#f00,5,6\n").labels.tolist() == ["#f00", "#00f", "#f00"]


@pytest.mark.parametrize("template", ["{0} {1} {2}", "{2} {0} {1}"])
@pytest.mark.parametrize(
    ("text", "names"),
    [(CLEAN, ("class 1", "class 2")), (ROWS, ("Group A", "Group B")), (CLEAN, ("Iris alba", "Iris nana"))],
)
def test_classes_that_all_start_with_one_word_stay_whole(template, text, names):
    points = read_points(each_line(text, template).replace("red", names[0]).replace("None", names[1]).encode())
    assert (points.X.tolist(), points.labels.tolist()) == (X, [*names, *names])
    assert (points.axis_names == ("width", "height")) == (text == CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        each_line(CLEAN, "{0} {1} class {2}").replace("class", "source", 1),
        each_line(ROWS, "{0} {1} cm {2}"),
        each_line(CLEAN, "{n} {0} {1} north {2}").replace("north", "site", 1)[2:],
    ],
)
def test_a_constant_column_of_its_own_is_not_joined_to_the_classes(text):
    assert read_points(text.encode()).labels.tolist() == LABELS


@pytest.mark.parametrize("rows", [ROWS.replace("3,", "3.0,").replace(",6,", ",6.0,"), ROWS + "8.5,9.5,red\n"])
@pytest.mark.filterwarnings("ignore:.*Pass decimal=")
def test_unquoted_decimal_commas_without_a_header_get_a_note(rows):
    notes = read_points(rows.replace("-", "").replace(".", ",").encode()).notes
    assert any("read as (1, 5)" in note and "semicolons" in note for note in notes)


@pytest.mark.parametrize("text", [b"1,5,a\n2,6,b\n", b"1,-5,2,3,a\n4,6,7,8,b\n", b"p,q,r,s,t\n1,5,2,3,a\n4,6,7,8,b\n"])
def test_whole_numbers_that_cannot_be_split_decimals_get_no_such_note(text):
    assert not any("semicolons" in note for note in read_points(text).notes)


@pytest.mark.parametrize(("quote", "separator"), [("'", ","), ('"', ","), ("'", " "), ("'", "\t")])
def test_arff_names_and_classes_may_be_quoted(quote, separator):
    head = "@relation r\n@attribute 'leaf width' real\n@attribute height real\n@attribute kind string\n@data\n"
    text = head + ROWS.replace(",", separator).replace("red", "'red, dark'")
    points = read_points(text.replace("'", quote).encode())
    assert (points.X.tolist(), points.axis_names) == (X, ("leaf width", "height"))
    assert points.class_names == ("None", "red, dark")


def test_the_types_in_a_printed_tibble_are_not_its_names():
    text = "# A tibble: 4 × 3\n width height kind\n <dbl> <dbl> <fct>\n" + each_line(ROWS, "{n} {0} {1} {2}")
    points = read_points(text.encode())
    assert (points.X.tolist(), points.axis_names) == (X, ("width", "height"))
