{# With index_for_find, lookups have tables of their own. Without it they read views, which cost a build nothing. #}
{% macro lookup_materialization() %}
    {{ return('table' if contact_dedupe.setting('index_for_find') else 'view') }}
{% endmacro %}


{% macro lookup_has_indexes() %}
    {{ return(contact_dedupe.setting('index_for_find') and contact_dedupe.uses_indexes()) }}
{% endmacro %}


{% macro lookup_index(columns) %}
    {{ return([{'columns': columns}] if contact_dedupe.lookup_has_indexes() else []) }}
{% endmacro %}


{# Hook. A lookup reads from these two what has happened since the build. #}
{% macro index_state_for_lookups() %}
    {% for name, column in {'merge_log': 'duplicate_contact_id', 'review_decisions': 'decided_at'}.items() %}
        {% set relation = ref('contact_dedupe', name) %}
        {% if contact_dedupe.lookup_has_indexes() %}
            {{ contact_dedupe.ensure_index(relation, column, relation.identifier ~ '_for_find') }};
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The rows of `relation` whose `column` is among those of the query `wanted`: by its index, or else in one scan. #}
{% macro rows_for(relation, column, wanted) -%}
    {%- if contact_dedupe.lookup_has_indexes() -%}
        select found.*
        from (select distinct * from ({{ wanted }}) as listed) as sought (sought_value)
        cross join lateral (
            select * from {{ relation }} where {{ column }} = sought.sought_value {{ contact_dedupe.compute_once() }}
        ) as found
    {%- else -%}
        select * from {{ relation }} where {{ column }} in ({{ wanted }})
    {%- endif -%}
{%- endmacro %}


{# What the rules read of build_profiles, with its types. Rarities matter to scores alone. #}
{% macro lookup_profile_columns() %}
    {% set columns = {'slot': 'integer', 'dots_in_mailbox': 'integer'} %}
    {% do columns.update(dict.fromkeys(contact_dedupe.profile_values(), 'text')) %}
    {% do columns.update(dict.fromkeys([
        'is_joint_name', 'is_known_first_name', 'is_common_name', 'is_shared_email', 'is_shared_phone',
        'is_shared_address', 'is_provider_domain', 'has_name_in_username', 'has_number_in_username',
    ], 'boolean')) %}
    {{ return(columns) }}
{% endmacro %}


{# Deletes the claims that the index has taken over, and those of contacts that never reached a build. #}
{% macro retire_claims(claims, keys) -%}
    delete from {{ claims }} as claims
    where
        coalesce(claims.expires_at, claims.claimed_at)
        < {{ contact_dedupe.run_start() }} - interval '{{ contact_dedupe.setting("claim_days") }} days'
        or (claims.match_key, claims.contact_id) in (
            select cast(block as text), contact_id
            from ({{ contact_dedupe.rows_for(
                keys, 'block', 'select cast(match_key as ' ~ contact_dedupe.hash_type() ~ ') from ' ~ claims
            ) }}) as built
        )
{%- endmacro %}
