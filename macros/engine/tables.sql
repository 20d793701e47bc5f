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
