from PIL import Image

from predecon import compare
from tests.support.cases import RED_PARAMETERS, RED_POINTS


def test_offline_player_needs_no_server(visit, tmp_path):
    lab = visit()
    lab.click("First difference", "Export")
    offline = visit(lab.download("Offline player", tmp_path).as_uri(), offline=True)
    offline.expect_narration("PreDeCon", "p6 is not core")
    offline.press("c")
    offline.click("Why?")
    offline.expect_narration("PreDeCon", "p7 starts cluster 1")
    offline.expect_text("p7 at (7, 5)")
    svg = offline.download("SVG", tmp_path).read_text("utf-8")
    assert ('stroke-linecap="round"' in svg, "xgrid" in svg) == (True, True)


def test_images_show_the_step(visit, tmp_path):
    lab = visit("/?dataset=shared-border&show=dbscan&step=2.core")
    lab.click("Export")
    svg = lab.download("This step as SVG", tmp_path).read_text("utf-8")
    assert ("DBSCAN" in svg, "not core" in svg, "PreDeCon" in svg) == (True, True, False)
    assert Image.open(lab.download("This step as PNG", tmp_path)).width > 1500
    assert Image.open(lab.download("Animated GIF", tmp_path)).n_frames == 2 + 8 * 3


def test_images_keep_the_variances(visit, tmp_path):
    lab = visit("/?step=7.weights")
    lab.click("Export")
    assert "variance x: 1/4 = 0.25" in lab.download("This step as SVG", tmp_path).read_text("utf-8")


def test_saved_player_finds_names_as_the_app_does(visit, tmp_path):
    player = compare(RED_POINTS, **RED_PARAMETERS, names=["</script>", *"aACDEFGHIJK"])
    player.save(tmp_path / "demo.html")
    saved = visit((tmp_path / "demo.html").as_uri())
    saved.expect_narration("PreDeCon", "finds 2 clusters")
    saved.click("Why?")
    saved.page.keyboard.type("A\n")
    saved.expect_text("A at (3, 5)")
