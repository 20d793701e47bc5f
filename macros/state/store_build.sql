{# Appends what a build learnt to the stored state. It runs last, so a failed build stores nothing. #}
{% macro store_build() %}
    {{ contact_dedupe.store_pair_evidence() }};
    {{ contact_dedupe.store_duplicate_rates() }};

    insert into {{ ref('contact_dedupe', 'run_history') }} (build_id, kind, name, value, amount)
    select build_id, kind, name, value, amount
    from {{ ref('contact_dedupe', 'int_dedupe__run_facts') }}
    union all
    select build_id, 'warning', kind, string_agg(message, ' ' order by message), null
    from {{ ref('contact_dedupe', 'build_warnings') }}
    group by build_id, kind
    on conflict do nothing;

    insert into {{ ref('contact_dedupe', 'dedupe_cluster_ids') }} (build_id, contact_id, cluster_id)
    select {{ contact_dedupe.current_build_id() }}, contact_id, cluster_id
    from {{ ref('contact_dedupe', 'int_dedupe__cluster_ids') }}
    where is_new;

    insert into {{ ref('contact_dedupe', 'match_weights') }} (
        weights_version, build_id, tenant_id, field, level, same_person, housemate, stranger,
        weight_against_housemate, weight_against_stranger, training_pairs
    )
    select
        {{ contact_dedupe.setting('weights_version') }}, {{ contact_dedupe.current_build_id() }},
        tenant_id, field, level, same_person, housemate, stranger,
        {{ contact_dedupe.rounded(contact_dedupe.log2('same_person / housemate'), 2) }},
        {{ contact_dedupe.rounded(contact_dedupe.log2('same_person / stranger'), 2) }},
        training_pairs
    from {{ ref('contact_dedupe', 'int_dedupe__weights') }}
    where is_new;

    insert into {{ ref('contact_dedupe', 'dedupe_value_counts') }} (
        weights_version, tenant_id, field, value, contacts
    )
    select {{ contact_dedupe.setting('weights_version') }}, tenant_id, field, value, contacts
    from {{ ref('contact_dedupe', 'int_dedupe__value_counts') }}
    where is_new
{% endmacro %}
