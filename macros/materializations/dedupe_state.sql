{#
    A table that cannot be rebuilt. It is created once, from the columns and constraints in its
    YAML, and is never dropped or replaced, not even by --full-refresh.
#}
{% materialization dedupe_state, default %}
    {% set target_relation = this.incorporate(type='table') %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}

    {% set definitions = [] %}
    {% for column in model.columns.values() %}
        {% set meta = column.config.meta %}
        {% do definitions.append(
            column.name ~ ' ' ~ column.data_type
            ~ (' default ' ~ meta.default if 'default' in meta else '')
            ~ (' not null' if meta.get('required') else '')
        ) %}
    {% endfor %}
    {% call statement('main') %}
        create table if not exists {{ target_relation }} (
            {{ (definitions + config.meta_get('constraints', [])) | join(',\n') }}
        )
    {% endcall %}

    {% do apply_grants(target_relation, config.get('grants'), should_revoke=false) %}
    {% do persist_docs(target_relation, model) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [target_relation]}) }}
{% endmaterialization %}


{# The body of a state model. Any other materialization would run it and so empty the table. #}
{% macro stored_state() %}
    {% do contact_dedupe.require_materialization('dedupe_state', 'erase its stored state') %}
    select
        {% for column in (model.columns.values() if execute else []) %}
            cast(null as {{ column.data_type }}) as {{ column.name }}{{ ',' if not loop.last }}
        {% endfor %}
    limit 0
{% endmacro %}
