{% macro store_duplicate_rates() %}
    {% set history = ref('contact_dedupe', 'duplicate_rate_history') %}
    insert into {{ history }} (build_id, built_at, slice_type, slice_value, contacts, duplicates, duplicate_rate)
    select build_id, started_at, slice_type, slice_value, contacts, duplicates, duplicate_rate
    from {{ ref('contact_dedupe', 'duplicate_rates') }}
    cross join {{ ref('contact_dedupe', 'dedupe_builds') }}
    where build_id = {{ contact_dedupe.current_build_id() }}
        and build_id not in (select stored.build_id from {{ history }} as stored)
        and slice_type <> 'month_created'
{% endmacro %}
