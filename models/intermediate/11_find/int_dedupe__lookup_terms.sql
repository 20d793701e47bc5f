{{ config(
    enabled=contact_dedupe.has_transactions(),
    post_hook="{{ contact_dedupe.index_state_for_lookups() }}"
) }}

{% set qualifiers = contact_dedupe.setting('qualify_ids_by') or [] %}
{% set profiles = ref('contact_dedupe', 'int_dedupe__lookup_profiles') %}
{% set keys = ref('contact_dedupe', 'int_dedupe__lookup_keys') %}
{% set facts = ref('contact_dedupe', 'int_dedupe__lookup_facts') %}
{% set claims = ref('contact_dedupe', 'dedupe_contact_claims') %}
{% set merge_log = ref('contact_dedupe', 'merge_log') %}
{% set decisions = ref('contact_dedupe', 'review_decisions') %}

-- The queries are long, so they are not rendered for a parse. These are the seeds that they read.
{% for seed in [
    'address_abbreviations', 'common_names', 'countries', 'email_domains', 'filler_values',
    'role_inboxes',
] %}
-- depends_on: {{ ref('contact_dedupe', 'dedupe_' ~ seed) }}
{% endfor %}
{% set queries = {
    'describe_query': contact_dedupe.describe_contacts(facts),
    'match_query': contact_dedupe.match_contacts(
        profiles, keys, facts, claims, merge_log, decisions
    ),
    'retire_query': contact_dedupe.retire_claims(claims, keys),
} if execute else {} %}

-- depends_on: {{ ref('contact_dedupe', 'dedupe_paused_sources') }}
select
    '{{ invocation_id }}' as invocation_id,
    {{ contact_dedupe.current_build_id() }} as build_id,
    {{ 'true' if contact_dedupe.setting('index_for_find') else 'false' }} as is_indexed,
    '{{ qualifiers | join(" ") }}' as id_qualifiers,
    {% for name, query in queries.items() %}
        {{ contact_dedupe.text_literal(query) }} as {{ name }},  -- noqa: LT05
    {% endfor %}
    count(tenant_id) as named_tenants,
    count(*) - count(tenant_id) as unnamed_tenants
from {{ ref('contact_dedupe', 'int_dedupe__tenants') }}
