from playwright.sync_api import expect


def test_sweep_adopts_its_position_at_once(visit):
    lab = visit("/explore")
    lab.click("δ = 2/3")
    expect(lab.get_field("δ (delta)")).to_have_value("2/3")
    lab.get_slider("Sweep").fill("10")
    lab.open_page("Compare")
    lab.wait_until_drawn(setting="ε = 1, minpts = 3, δ = 0.1, κ = 100")


def test_variance_chart_adopts_by_click_and_keyboard(visit):
    lab = visit("/explore?delta=0.1")
    lab.open_tab("Choosing δ")
    lab.expect_text("prefers y (6)")
    lab.click_at(0.255, 0.5)
    expect(lab.get_field("δ (delta)")).to_have_value("1/4")
    lab.expect_text("δ = 1/4")
    lab.page.get_by_role("application", name="two variances").focus()
    lab.press(*["ArrowUp"] * 15, "Enter")
    expect(lab.get_field("δ (delta)")).to_have_value("1/2")


def test_k_distance_chart_adopts_a_click_and_the_knee(visit):
    lab = visit("/explore")
    lab.open_tab("Choosing ε")
    lab.expect_text("knee: 1")
    lab.click_at(5, 1.99)
    expect(lab.get_field("ε (eps)")).to_have_value("2")
    lab.click("knee: 1")
    expect(lab.get_field("ε (eps)")).to_have_value("1")


def test_map_previews_and_adopts_by_mouse_and_keyboard(visit):
    lab = visit("/explore")
    lab.open_tab("Map")
    expect(lab.plot.locator(".hm")).to_be_attached()
    lab.page.mouse.move(*lab.to_pixels(5, 0))
    lab.expect_text("Preview: ε = 1.2")
    lab.click_at(5, 0)
    expect(lab.get_field("ε (eps)")).to_have_value("1.2")
    lab.page.mouse.move(0, 0)
    lab.open_tab("Map")
    lab.page.get_by_role("application", name="Heat map").press("ArrowRight")
    lab.expect_text("Preview: ε = 1.4")
    lab.press("Enter")
    expect(lab.get_field("ε (eps)")).to_have_value("1.4")


def test_map_menus_survive_tab_switch_and_parameter_change(visit):
    lab = visit("/explore")
    lab.open_tab("Map")
    lab.select_option("Across", "minpts")
    lab.open_tab("Sweep")
    lab.enter_text("ε (eps)", "2")
    lab.open_tab("Map")
    expect(lab.page.get_by_role("combobox", name="Across")).to_have_value("minpts")
    expect(lab.plot.locator(".xtitle")).to_have_text("minpts")


def test_suggestion_is_adopted(visit):
    lab = visit("/explore?eps=3")
    lab.open_tab("Suggest parameters")
    lab.page.get_by_role("button", name="Use for PreDeCon").click()
    expect(lab.get_field("ε (eps)")).not_to_have_value("3")
    lab.open_page("Compare")
    lab.expect_narration("PreDeCon", "finds 2 clusters")
