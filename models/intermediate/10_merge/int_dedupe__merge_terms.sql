{{ config(enabled=contact_dedupe.has_transactions()) }}

-- depends_on: {{ ref('contact_dedupe', 'merge_queue') }}

select
    '{{ invocation_id }}' as invocation_id,
    {{ contact_dedupe.text_literal(contact_dedupe.unselected_nodes() | join(' ')) }} as left_out,
    cast({{ contact_dedupe.text_literal(contact_dedupe.setting('production_target')) }} as text)
        as production_target,
    {% for name in ['cooling_off_hours', 'max_build_age_hours'] %}
        {{ contact_dedupe.as_float(contact_dedupe.setting(name)) }} as {{ name }},
    {% endfor %}
    '{{ contact_dedupe.golden_fields() | join(" ") }}' as fetched_fields,
    '{{ contact_dedupe.inherited_fields() | join(" ") }}' as inherited_fields,
    {{ contact_dedupe.text_literal(contact_dedupe.check_crm_records(
        ref('contact_dedupe', 'int_dedupe__merge_members'),
        ref('contact_dedupe', 'int_dedupe__merge_values')
    )) }} as check_sql  -- noqa: LT05
