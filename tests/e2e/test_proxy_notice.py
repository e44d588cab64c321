from playwright.sync_api import expect

from tools.harness.processes import free_port


def test_a_page_says_what_to_change_when_a_proxy_hides_its_port(site, visit):
    page, proxy = visit(site, "/rules/"), f"http://127.0.0.1:{free_port()}"
    expect(page.get_by_role("alert")).to_have_count(0)

    def pass_on(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace(proxy, site.url)))

    page.route(f"{proxy}/**", pass_on)
    page.goto(f"{proxy}/rules/")
    expect(page.get_by_role("alert")).to_contain_text("the whole Host header, with its port")
    page.unroute_all(behavior="ignoreErrors")
