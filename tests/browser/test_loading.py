from playwright.sync_api import expect


def test_upload_choose_columns_and_survive_an_invalid_file(visit, tmp_path):
    lab = visit()
    lab.upload("a.csv", "id;age;pay\n1;20;10000,5\n2;30;50000\n3;60;20000\n")
    lab.wait_until_drawn(points=3)
    lab.expect_text("Coordinates: age, pay.")
    lab.select_option("y", "id")
    lab.expect_text("Coordinates: age, id.")
    lab.expect_text("Standardize")
    lab.upload("b.csv", "x,y\n1,2\n3,oops\n")
    lab.expect_alert("Row 3")
    lab.press("Escape")
    scene = lab.export_scene(tmp_path)
    assert scene.dataset.axes == ("age", "id")
    assert scene.settings.get_value("eps") > 5


def test_typed_parameters_return_after_a_paste_and_survive_a_correction(visit):
    lab = visit("/?eps=sqrt(10)&minpts=4")
    setting = "ε = sqrt(10), minpts = 4, δ = 0.25, κ = 100"
    lab.click("Load")
    lab.get_field("Or paste points").fill("A1=(2,10), A2=(2,5), A3=(8,4), A4=(5,8)")
    lab.click("Use pasted points", f"Go back to {setting}")
    lab.wait_until_drawn(points=4, setting=setting)
    lab.get_field("Or paste points").fill("A1=(2,10), A2=(2,5), A3=(8,4), A4=(5,9), A5=(7,5)")
    lab.click("Use pasted points")
    lab.wait_until_drawn(points=5, setting=setting)


def test_pasted_names_stay_text(visit):
    lab = visit()
    lab.click("Load")
    lab.get_field("Or paste points").fill("name,x,y\n<b>A</b>,1,1\n$x$ &amp;,2,1\n{size},3,1")
    lab.click("Use pasted points")
    lab.wait_until_drawn(points=3)
    lab.press("Escape")
    expect(lab.page.locator(".lab-plot").first.locator(".textpoint")).to_have_text(["<b>A</b>", "$x$ &amp;", "{size}"])
    lab.click("Start", "Playback options", "Next point", "Next point")
    lab.expect_narration("DBSCAN", "<b>A</b>, $x$ &amp; and {size}")


def test_oversized_paste_is_refused(visit):
    lab = visit()
    lab.click("Load")
    lab.get_field("Or paste points").evaluate("""(area) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "1,2\\n".repeat(6.5e6));
      area.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }""")
    lab.expect_alert("This is too large")
