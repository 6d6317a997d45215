import gzip
import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from predecon.data.dataset import make_default_names
from predecon.data.projection import Projection
from predecon.data.readers.columns import infer_columns, infer_plane
from predecon.data.readers.formats import read_rows
from predecon.data.readers.points import describe_reading, read_dataset, read_points
from predecon.data.readers.table import read_table
from tests.support.cases import FILE_CASES, FIXTURES

POINTS = [[1.5, -2.0], [3.0, 4.25], [5.0, 6.0]]


CLEAN = "name,x,y\nÄ,1.5,-2\nB,3,4.25\nC,5,6\n"


GERMAN = "name;x;y\r\nÄ;1,5;-2\r\nB;3;4,25\r\nC;5;6\r\n"


def read_for_screen(source):
    return read_dataset(read_table(source, for_screen=True), "title")


def build_workbook(*rows):
    book, out = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def build_formula_workbook(result, *, calculated):
    """A workbook whose one formula has that saved result."""
    typed, saved = build_workbook(["x", "y"], [1, 2], ["=A2-1", 4], [5, 6]), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(typed)) as source, zipfile.ZipFile(saved, "w") as target:
        for name in source.namelist():
            part = re.sub(rb"</f><v( ?/>|></v>)", b"</f><v>%d</v>" % result, source.read(name))
            target.writestr(name, part.replace(b' fullCalcOnLoad="1"', b"") if calculated else part)
    return saved.getvalue()


FILE_VARIANTS = {
    "utf-8": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16-tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "german": GERMAN.encode("windows-1252"),
    "unicode-minus": CLEAN.replace("-", "−").encode(),
    "upper-case": CLEAN.upper(),
    "title-and-empty-rows": "My homework\n\n" + CLEAN.replace("\nB", "\n,,\n\nB"),
    "pandas-index": ",name,x,y\n0,Ä,1.5,-2\n1,B,3,4.25\n2,C,5,6\n",
    "reordered": "id,y,name,x\n7,-2,Ä,1.5\n8,4.25,B,3\n9,6,C,5\n",
    "no-header": "Ä,1.5,-2\nB,3,4.25\nC,5,6",
    "comment-and-spaces": "# comment\n1.5 -2 Ä\n3   4.25 B\n5 6 C\n",
    "tuples": "Ä(1.5,-2), B(3,4.25) and C(5,6)",
    "assignments": "Ä=(1.5, -2)\nB = (3, 4.25)\nC: (5, 6)",
    "bars": "Ä(1,5|-2) B(3|4,25) C(5|6)",
    "xlsx": build_workbook(["Survey"], [], ["name", "x", "y"], ["Ä", 1.5, -2], ["B", 3, 4.25], ["C", 5, 6]),
    "brackets-in-column": 'name,x,y,rgb\nÄ,1.5,-2,"(255, 0, 0)"\nB,3,4.25,"(0, 9, 0)"\nC,5,6,"(0, 0, 9)"\n',
    "years": "name,2019,2020\nÄ,1.5,-2\nB,3,4.25\nC,5,6\n",
    "hash-index": "#,name,a,b\n1,Ä,1.5,-2\n2,B,3,4.25\n3,C,5,6\n",
    "comma-tab": CLEAN.replace(",", ",\t"),
    "notes": "name,x,y,note\nÄ,1.5,-2,3;4\nB,3,4.25,5;6\nC,5,6,average\n",
    "index-in-title": "name,price index,wage index\nÄ,1.5,-2\nB,3,4.25\nC,5,6\n",
    "line-break": 'name,x,y,address\nÄ,1.5,-2,"12 Main St,\nTown"\nB,3,4.25,\nC,5,6,\n',
    "prose": "Points (x, y) with (eps=1, minpts=2): Ä(1.5,-2), B(3,4.25), C(5,6)",
    "transposed": "Point Ä B C\nx 1.5 3 5\ny -2 4.25 6",
}


@pytest.mark.parametrize("source", FILE_VARIANTS.values(), ids=FILE_VARIANTS)
def test_file_variant_matches_clean_file(source):
    dataset = read_for_screen(source)
    assert dataset.points.tolist() == POINTS
    assert dataset.names == ("Ä", "B", "C")


@pytest.mark.parametrize(
    "source",
    [
        "[[1.5,-2],[3,4.25],[5,6]]",
        "X = [1.5 -2; 3 4.25; 5 6]",
        "1.5\t-2\n3\t4.25\n5\t6",
        "1,5;-2\n3;4,25\n5;6",
        "1.5 -2 Cluster 1\n3 4.25 Noise\n5 6 Cluster 1",
        ",0,1\n3,1.5,-2\n7,3,4.25\n8,5,6",
    ],
)
def test_unnamed_points_get_default_names(source):
    assert read_for_screen(source).points.tolist() == POINTS
    assert read_for_screen(source).names == ("p1", "p2", "p3")


def test_formula_requires_calculated_result():
    assert read_for_screen(build_formula_workbook(0, calculated=True)).points.tolist() == [[1, 2], [0, 4], [5, 6]]
    with pytest.raises(ValueError, match="row 3 has a formula that was never calculated"):
        read_for_screen(build_formula_workbook(0, calculated=False))


def test_name_may_start_with_comment_prefix():
    assert read_for_screen("name,x,y\n#1,1,2\n#2 Main St,2,3").names == ("#1", "#2 Main St")


def test_trailing_labels_give_names_and_classes():
    dataset = read_for_screen("1 2 id1 Cluster 1\n3 4 id2 Noise\n5 6 id3 Cluster 1")
    assert (dataset.names, dataset.classes) == (("id1", "id2", "id3"), ("Cluster 1", "Noise", "Cluster 1"))


def test_arff_nominal_attribute_is_class():
    dataset = read_for_screen(
        "% c\n@relation r\n@attribute x real\n@attribute y real\n@attribute k {1,2}\n@data\n1,2,1\n3,4,2\n"
    )
    assert (dataset.points.tolist(), dataset.classes) == ([[1, 2], [3, 4]], ("1", "2"))


def test_id_and_class_are_not_coordinates():
    assert infer_columns(read_table("id,a,b,c,class\n1,.5,2,3,0\n2,.7,2,4,1\n")).coordinates == (1, 2, 3)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x,y\n1,2\n\n3,four\n5,6\n", "Row 4, “y”: “four” is not a number"),
        ("x,y\n1,2\n1,inf\n3,4\n5,6\n", "Row 3, “y”: “inf” is not a number"),
        (gzip.compress(CLEAN.encode())[:-9], "gzip file cannot be read"),
        (gzip.compress(b"1" * (20 * 2**20 + 1)), "command line"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "semicolons"),
        ("x\ty\n1,234\t5\n2,345\t6\n", "decimals or for thousands"),
        ("x\n1\n2\n", "two columns"),
        ("hello", "No points"),
        (b"", "No points"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"PK\x03\x04 cut short", "cannot be read"),
        (
            build_workbook(["x", "y"], [1, 2], ["=A2+1", "=B2+1"], [5, 6]),
            "row 3 has a formula that was never calculated",
        ),
        ("1,2\n" * 50_001, "command line"),
        (b"1" * (20 * 2**20 + 1), "command line"),
        ("A(1,2)\nB(1/2,3/2)\nC(3,4)", "Row 2.*“1/2” is not a number"),
        ("[[0. 1.]\n [2. 3.]\n ...\n [8. 9.]]", "Row 3 has “...”"),
        ('1 2 "a\n2 3 b\n3 4 c', "quotation mark"),
        ("x;y\n1.200;5\n950;7\n", "decimals or for thousands"),
        ("x,y\n10²,1\n2,3\n4,5", "Row 2"),
        ("name,x,y\nA,1,2\nB,3,4\nMean,2,3\nSD,1,1", "Row 4 .* sums up"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_invalid_file_error_names_cause(source, cause):
    with pytest.raises(ValueError, match=cause):
        read_for_screen(source)


def test_unequal_scales_are_detected():
    dataset = read_for_screen("age,income\n20,10000\n30,50000\n60,20000\n")
    assert dataset.has_unequal_scales()
    assert dataset.standardize().points.std(axis=0) == pytest.approx([1, 1], abs=1e-5)
    assert not read_for_screen(CLEAN).has_unequal_scales()


@pytest.mark.parametrize(
    ("source", "row_number"),
    [
        pytest.param("x,y\n1,2\n3,\n5,6\n", 3, id="empty-cell"),
        pytest.param("x,y\n1,NaN\n3,4\n5,6\n", 2, id="nan-in-first-row"),
        pytest.param("name,x,y\nA,,\nB,2,3\nC,3,4", 2, id="only-a-name"),
        pytest.param("A(1,2)\nB(?,?)\nC(3,4)", 2, id="question-marks"),
        pytest.param("A(1,2)\nB(2.5)\nC(3,4)", 2, id="short-tuple"),
    ],
)
def test_row_with_missing_coordinate_is_left_out_and_reported(source, row_number):
    table = read_table(source)
    selection = infer_columns(table)
    points, rows = read_points(table, selection.coordinates)
    assert len(points) == 2
    assert (
        describe_reading(table, selection, rows, "")[-1]
        == f"Left out, because a coordinate is missing: row {row_number}."
    )


SIX_POINTS = [[1.5, 2.5], [1.75, 2.5], [1.5, 2.75], [7.5, 1.5], [7.75, 1.5], [7.5, 1.75]]
EXPECTED_FIELDS = {
    "class-after-other-nominal.arff": {"classes": tuple("aaabbb")},
    "line-break-in-pair.txt": {"names": tuple("ABCDEF")},
    "name-colon.txt": {"names": tuple("ABCDEF")},
    "names-with-spaces.txt": {"names": tuple(f"Point {number}" for number in range(1, 7))},
    "prose-list.txt": {"names": make_default_names(6)},
    "quoted-comment-marks.csv": {"names": ("# 1", "% rest", *"cdef")},
    "quoted-names.arff": {"names": ("Paris, FR", "Rome, IT", "L'Aquila, IT", *"def")},
    "r-write-table.txt": {"axes": ("x", "y"), "classes": tuple("aaabbb")},
    "r-write-table-filtered.tsv": {"axes": ("x", "y")},
    "repeated-name.csv": {"names": ("north", "east", "south", "north", "west", "center"), "classes": tuple("AAABBB")},
    "three-line-header.tab": {"axes": ("u", "v"), "classes": tuple("aaabbb")},
    "three-line-header-numeric-class.tab": {"classes": tuple("111222")},
    "transposed-x1-x2.txt": {"names": tuple("ABCDEF")},
}


@pytest.mark.parametrize("name", sorted(set(FILE_CASES["files"]) - {"one-column-decimal-comma.csv"}))
def test_example_file_opens_on_screen(name):
    content = (FIXTURES / "files" / name).read_bytes()
    dataset = read_for_screen(content)
    if name in ("class-first.data", "class-last-after-whole-column.csv"):
        assert "may be a class" in describe_source(content)
        table = read_table(content)
        dataset = Projection(plane=infer_plane(table, infer_columns(table))).apply(dataset)
    expected = EXPECTED_FIELDS.get(name, {})
    assert dataset.plane_points.tolist() == SIX_POINTS
    assert {field: getattr(dataset, field) for field in expected} == expected


def test_far_cell_adds_one_column_to_a_workbook():
    book = Workbook()
    for row in [["x", "y"], *SIX_POINTS]:
        book.active.append(row)
    book.active["XFD2"] = "a note"
    book.save(content := io.BytesIO())
    assert max(len(row.cells) for row in read_rows(content.getvalue()).rows) == 3
    assert read_for_screen(content.getvalue()).points.tolist() == SIX_POINTS


def describe_source(source):
    table = read_table(source)
    selection = infer_columns(table)
    return " ".join(describe_reading(table, selection, read_points(table, selection.coordinates)[1], ""))


def test_points_on_one_line_are_reported_by_position():
    assert describe_source("A(1,2), B(2,2), C(3,3), D(4), E(5,5)").endswith("missing: point 4.")
    with pytest.raises(ValueError, match=r"Point 2, .*“x” is not a number"):
        describe_source("A(1,2), B(3,x), C(4,5)")


def test_unused_row_counter_is_reported():
    assert "“a” counts the rows" in describe_source("name,a,b,c\nA,1,2,30\nB,2,2,40\nC,3,2,50\nD,4,5,60")


def test_repeated_name_stays_a_name():
    dataset = read_for_screen("A(1,2), A(2,2), B(3,3)")
    assert (dataset.unique_names, dataset.classes) == (("A", "A #2", "B"), None)
