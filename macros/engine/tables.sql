{# Merging and find-before-create need them, so the models that serve those are disabled without. #}
{% macro has_transactions() %}
    {{ return(adapter.dispatch('has_transactions', 'contact_dedupe')()) }}
{% endmacro %}

{% macro default__has_transactions() %} {{ return(true) }} {% endmacro %}

{% macro spark__has_transactions() %} {{ return(false) }} {% endmacro %}


{# For a hook or a statement block: SQL that runs each of `statements`. #}
{% macro in_turn(statements) %}
    {{ return(adapter.dispatch('in_turn', 'contact_dedupe')(statements)) }}
{% endmacro %}

{% macro default__in_turn(statements) %} {{ return(statements | join(';\n')) }} {% endmacro %}

{# Spark takes one statement at a time, so all but the last run at once. #}
{% macro spark__in_turn(statements) %}
    {% for sql in statements[:-1] %} {% do run_query(sql) %} {% endfor %}
    {{ return(statements[-1]) }}
{% endmacro %}


{% macro run_hooks_outside_transaction(hooks) %}
    {{ return(adapter.dispatch('run_hooks_outside_transaction', 'contact_dedupe')(hooks)) }}
{% endmacro %}

{% macro default__run_hooks_outside_transaction(hooks) %}
    {{ run_hooks(hooks, inside_transaction=false) }}
{% endmacro %}

{# dbt would send a `commit` first. #}
{% macro spark__run_hooks_outside_transaction(hooks) %}
    {% for hook in hooks if not hook.transaction %} {{ run_hooks([dict(hook, transaction=true)]) }} {% endfor %}
{% endmacro %}


{# The name of a table that this model needs only while it is built, and the SQL that fills it. #}
{% macro scratch_table(suffix, sql) %}
    {{ return(adapter.dispatch('scratch_table', 'contact_dedupe')(suffix, sql)) }}
{% endmacro %}

{% macro default__scratch_table(suffix, sql) %}
    {% set name = 'dedupe_' ~ suffix %}
    {{ return((name, ['create temporary table ' ~ name ~ ' as ' ~ sql ~ '\n', contact_dedupe.refresh_statistics(name)])) }}
{% endmacro %}

{# Spark has no temporary tables, and a failed build may have left this one. #}
{% macro spark__scratch_table(suffix, sql) %}
    {% set name = this.replace_path(identifier=this.identifier ~ '__' ~ suffix) | string %}
    {{ return((name, ['drop table if exists ' ~ name, 'create table ' ~ name ~ ' as ' ~ sql])) }}
{% endmacro %}


{# Creates a table of stored state, unless it exists. `columns` are those of its YAML. #}
{% macro create_state_table(relation, columns, constraints) %}
    {{ return(adapter.dispatch('create_state_table', 'contact_dedupe')(relation, columns, constraints)) }}
{% endmacro %}

{% macro default__create_state_table(relation, columns, constraints) %}
    create table if not exists {{ relation }} (
        {% for column in columns %}
            {% set meta = column.config.meta %}
            {{ column.name }} {{ column.data_type }}
            {{- ' default ' ~ meta.default if 'default' in meta }}
            {{- ' not null' if meta.get('required') }}{{ ',' if not loop.last }}
        {% endfor %}
        {% for constraint in constraints %}, {{ constraint }}{% endfor %}
    )
{% endmacro %}

{# Spark enforces no constraint as a row is written, so each build checks the rows that it finds. #}
{% macro spark__create_state_table(relation, columns, constraints) %}
    {% if load_cached_relation(relation) %}
        {% do contact_dedupe.check_stored_rows(relation, columns, constraints) %}
    {% endif %}
    {% set defaults = {"timezone('UTC', now())": "convert_timezone('UTC', localtimestamp())", 'false': 'false'} %}
    create table if not exists {{ relation }} (
        {% for column in columns %}
            {% set default = defaults.get(column.config.meta.get('default')) %}
            {{ column.name }} {{ contact_dedupe.data_type(column.data_type) }}
            {{- ' default ' ~ default if default }}{{ ',' if not loop.last }}
        {% endfor %}
    )
{% endmacro %}
