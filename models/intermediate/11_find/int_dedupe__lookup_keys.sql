{{ config(
    enabled=contact_dedupe.has_transactions(),
    materialized=contact_dedupe.lookup_materialization(),
    indexes=contact_dedupe.lookup_index(['block', 'narrow_block', 'contact_id'])
) }}

-- Ids stand in for keys, which each build numbers anew.
with profiles as {{ 'not' if contact_dedupe.setting('index_for_find') }} materialized (
    select
        {% for column in contact_dedupe.lookup_profile_columns() %}
            {{ column }},
        {% endfor %}
        contact_id as contact_key,
        tenant_id as tenant_key
    from {{ ref('contact_dedupe', 'int_dedupe__lookup_profiles') }}
),

blocks as (
    {{ contact_dedupe.blocks_of('profiles', tight_only=true) }}
)

select
    block,
    narrow_block,
    contact_key as contact_id
from blocks
