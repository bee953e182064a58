import re


def test_the_report_is_styled_offline_and_under_the_servers_policy(client, page, tmp_path):
    download = client.get("/api/v1/report")
    saved = tmp_path / "report.html"
    saved.write_bytes(download.content)
    assert re.search(r"'sha256-.+?'", download.headers["content-security-policy"])[0] in (
        saved.read_text("utf-8").replace("&#39;", "'")
    )
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(saved.as_uri())
    assert fetched == [saved.as_uri()]
    assert page.locator(".verdict h2").inner_text().startswith("Action needed")
    assert page.locator(".figures").evaluate("box => getComputedStyle(box).display") == "grid"
    assert "<script>" in page.locator("#counts").inner_text()

    # The summary fits one sheet of Letter, which is shorter than A4, inside its margins.
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 695, "height": 950})
    assert page.locator(".front").bounding_box()["height"] < 950
    assert page.evaluate("document.documentElement.scrollWidth") == 695
