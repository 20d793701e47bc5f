{#
    A workspace's own `table` and `view`. dbt's build under another name, swap, and check contracts
    and grants, which takes a tenth of a run. A workspace has no other readers and no grants.
#}
{% materialization table, adapter='duckdb' %} {{ return(replace_in_place('table')) }} {% endmaterialization %}

{% materialization view, adapter='duckdb' %} {{ return(replace_in_place('view')) }} {% endmaterialization %}


{% macro replace_in_place(kind) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing.type != kind %} {% do adapter.drop_relation(existing) %} {% endif %}

    {{ run_hooks(pre_hooks) }}
    {% call statement('main') %}
        {% if model.name == 'int_dedupe__5a_comparisons' and var('only_decisions', false) %}
            {{ compare_new_pairs() }}
        {% else %}
            create or replace {{ kind }} {{ this }} as {{ sql }}
        {% endif %}
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type=kind)]}) }}
{% endmacro %}


{# Decisions change which pairs are compared, but not how any pair compares, which is the slowest step. #}
{% macro compare_new_pairs() %}
    {% set candidates = ref('contact_dedupe', 'int_dedupe__4e_candidates') %}
    delete from {{ this }} where rowid in (select old.rowid from {{ this }} as old anti join {{ candidates }} using (key_a, key_b));
    create temporary table new_pairs as from {{ candidates }} anti join {{ this }} using (key_a, key_b);
    insert into {{ this }} {{ contact_dedupe.rerun(model.name, {'int_dedupe__4e_candidates': 'new_pairs'}) }};
    drop table new_pairs
{% endmacro %}
