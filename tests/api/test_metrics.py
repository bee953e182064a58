from prometheus_client.parser import text_string_to_metric_families

from tests.api.support import every


def test_the_metrics_agree_with_the_lists(client):
    response = client.get("/api/v1/metrics")
    assert response.headers["content-type"].startswith("text/plain; version=0.0.4")
    totals = {
        family.name: sum(sample.value for sample in family.samples)
        for family in text_string_to_metric_families(response.text)
    }
    for name, path in {
        "hands": "hands",
        "findings": "violations",
        "set_aside": "set-aside",
    }.items():
        assert totals[f"handaudit_{name}"] == len(every(client, path)) > 0
