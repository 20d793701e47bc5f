"""The test warehouses behave as the other tests assume."""


def test_loaded_values_come_back_as_text(warehouse):
    warehouse.load("contacts", [{"contact_id": "007", "zip": 2139}, {"contact_id": "O'Neil 5%"}])

    assert warehouse.rows("select * from raw.contacts where contact_id <> %s order by 1", [""]) == [
        {"contact_id": "007", "zip": "2139"},
        {"contact_id": "O'Neil 5%", "zip": None},
    ]


def test_postgres_does_not_order_text_by_bytes(new_warehouse):
    assert new_warehouse("postgres").rows("select 'a1' < 'B2' as before") == [{"before": True}]
