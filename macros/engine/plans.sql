{# Hints to the query planners. None changes a result. #}

{# Ends a CTE whose columns are costly. Postgres would compute them again at each later mention. #}
{% macro compute_once() -%}
    {{ return(adapter.dispatch('compute_once', 'contact_dedupe')()) }}
{%- endmacro %}

{% macro default__compute_once() -%}
{%- endmacro %}

{% macro postgres__compute_once() -%}
    offset 0
{%- endmacro %}


{#
    Ends a CTE in a long chain of regex steps, in place of compute_once(). Postgres keeps 32 compiled
    regexes and takes each row through every step, so it would compile them anew for each row. A sort
    by a column that the step computes makes it finish the step first.
#}
{% macro finish_regex_step(computed_column) -%}
    {{ return(adapter.dispatch('finish_regex_step', 'contact_dedupe')(computed_column)) }}
{%- endmacro %}

{% macro default__finish_regex_step(computed_column) -%}
{%- endmacro %}

{% macro postgres__finish_regex_step(computed_column) -%}
    order by {{ computed_column }} offset 0
{%- endmacro %}


{# For `with x as ... (`. Read twice, a CTE is otherwise copied whole, however little of it is used. #}
{% macro not_materialized() -%}
    {{ return(adapter.dispatch('not_materialized', 'contact_dedupe')()) }}
{%- endmacro %}

{% macro default__not_materialized() -%} not materialized {%- endmacro %}

{% macro spark__not_materialized() -%} {%- endmacro %}


{# A pre-hook. What it sets lasts for one model's transaction. #}
{% macro tune_session() %}
    {{ return(adapter.dispatch('tune_session', 'contact_dedupe')()) }}
{% endmacro %}

{% macro default__tune_session() %}{% endmacro %}

{#
    Stock Postgres spills every join to disk, and compiles long CASEs for longer than they run. It
    also takes a large CTE for a few rows, and then joins it in quadratic time by nested loops.
#}
{% macro postgres__tune_session() %}
    set local work_mem = '256MB';
    set local jit = off;
    set local enable_nestloop = off
{% endmacro %}


{% macro refresh_statistics(relation) %}
    {{ return(adapter.dispatch('refresh_statistics', 'contact_dedupe')(relation)) }}
{% endmacro %}

{% macro default__refresh_statistics(relation) %}{% endmacro %}

{# Autovacuum comes too late for the next model's plan. #}
{% macro postgres__refresh_statistics(relation) %}
    {% if config.get('materialized') != 'view' %} analyze {{ relation }} {% endif %}
{% endmacro %}
