import re
import zipfile

from playwright.sync_api import expect

from predecon.exercises.attempts import Attempt, pack_attempts
from predecon.exercises.questions import choose_questions
from tests.support.cases import compare_preset


def test_practice_link_grades_and_keeps_answers(visit, tmp_path):
    lab = visit("/exercises")
    lab.click("Set an exercise", "Use the current scene")
    lab.expect_text("weighted distance between p6 and p7")
    link = lab.copy_link("Practice link")
    assert "seed" not in link

    student = visit(link)
    student.enter_text("Distance", "100")
    student.expect_text("The root is forgotten")
    student.enter_text("Distance", "sqrt(100)")
    student.expect_text("Right.")
    student.expect_text("√(100·1² + 1·0²) = 10")
    assert student.copy_link("Practice link") == link
    student.click("Download")
    assert "tikzpicture" in student.download("Solution (LaTeX)", tmp_path).read_text("utf-8")


def test_bookmark_restores_checked_answers(visit):
    exercise = choose_questions(compare_preset("red-point"), ["distance"], 0, ["differ"])
    lab = visit(f"/exercises?exercise={exercise.packed}")
    lab.enter_text("Distance", "10")
    lab.page.wait_for_url(re.compile(re.escape(pack_attempts({"1": Attempt(["10"], True)}))))
    visit(lab.page.url).expect_text("Right.")


def test_unchecked_answers_survive_reload_page_switch_and_back(visit):
    lab = visit("/exercises")
    distance = lab.get_field("Distance")
    distance.fill("sqrt(7)")
    lab.page.reload()
    expect(distance).to_have_value("sqrt(7)")
    lab.open_page("How it works")
    lab.expect_text("Core, border and noise")
    lab.open_page("Exercises")
    expect(distance).to_have_value("sqrt(7)")
    lab.click("Another exercise")
    expect(distance).to_have_value("")
    lab.page.go_back()
    expect(distance).to_have_value("sqrt(7)")


def test_exercise_opens_in_compare(visit):
    lab = visit("/exercises")
    lab.click("Step through it in Compare")
    lab.expect_narration("DBSCAN", "begins with A")


def test_bookmarked_answers_survive_a_page_switch(visit):
    exercise = choose_questions(compare_preset("red-point"), ["distance"], 0, ["differ"])
    lab = visit(f"/exercises?exercise={exercise.packed}&answers={pack_attempts({'1': Attempt(['10'], True)})}")
    lab.expect_text("Right.")
    lab.open_page("Compare")
    lab.expect_text("Watch the red point")
    lab.open_page("Exercises")
    expect(lab.get_field("Distance")).to_have_value("10")


def test_error_is_dismissed_on_page_switch(visit):
    lab = visit("/exercises?dataset=moons")
    lab.click("Set an exercise", "Use the current scene")
    lab.expect_alert("2 to 50 points")
    lab.open_page("Compare")
    expect(lab.page.get_by_role("alert")).to_have_count(0)


def test_clusters_are_answered_by_clicking_with_a_second_try(visit):
    exercise = choose_questions(compare_preset("pencil", show="predecon"), ["clusters"], 0)
    lab = visit(f"/exercises?exercise={exercise.packed}")
    lab.get_field("Clusters").click()
    for coordinates in (2, 1), (7, 4), (7, 4):
        lab.click_at(*coordinates)
    lab.click("Next cluster")
    lab.click_at(4, 3)
    expect(lab.get_field("Clusters")).to_have_value("B; F")
    lab.click("Check")
    lab.expect_text("core points alone")
    expect(lab.page.get_by_text("Answer:")).to_have_count(0)
    lab.page.reload()
    lab.expect_text("Try once more")
    lab.enter_text("Clusters", "abc; efg")
    lab.expect_text("Score: 1 of 1.")
    expect(lab.page.locator(".lab-regions .shapelayer path")).to_have_count(2)


def test_points_are_tapped_while_the_question_is_in_view(visit_on_phone):
    exercise = choose_questions(compare_preset("pencil"), ["core", "reachable", "noise"], 0)
    lab = visit_on_phone(f"/exercises?exercise={exercise.packed}")
    lab.get_field("Noise points").last.tap()
    expect(lab.plot).to_be_in_viewport(ratio=0.9)
    lab.page.touchscreen.tap(*lab.to_pixels(4, 1))
    expect(lab.get_field("Noise points").last).to_have_value("D")


def test_another_exercise_and_the_class_set_keep_the_kind(visit, tmp_path):
    exercise = choose_questions(compare_preset("pencil", metric="manhattan"), ["noise"], 0)
    lab = visit(f"/exercises?exercise={exercise.packed}")
    lab.get_field("Noise points").fill("A")
    lab.click("Another exercise")
    expect(lab.get_field("Noise points")).to_have_value("")
    lab.expect_text("Manhattan distance")
    expect(lab.page.locator(".lab-question h2")).to_have_text(["1. Which points are noise for DBSCAN?"])
    lab.click("Download")
    lab.get_field("Variants").fill("3")
    key = zipfile.ZipFile(lab.download("Class set (zip)", tmp_path)).read("key.csv").decode()
    assert [line.split(",")[:4] for line in key.splitlines()[1:]] == [
        [number, "1", "noise", "dbscan"] for number in "123"
    ]
