{# 64 bits that are equal for equal values. A collision costs a wasted comparison, never a match. #}
{% macro hash_values(expressions) %}
    {{- return(adapter.dispatch('hash_values', 'contact_dedupe')(expressions)) -}}
{% endmacro %}

{% macro default__hash_values(expressions) -%}
    hash({{ expressions | join(', ') }})
{%- endmacro %}

{% macro postgres__hash_values(expressions) -%}
    hashtextextended(cast(row({{ expressions | join(', ') }}) as text), 0)
{%- endmacro %}

{# Spark passes over a null, which would make (null, x) equal to (x, null). #}
{% macro spark__hash_values(expressions) -%}
    xxhash64({% for expression in expressions %}{{ expression }}, isnull({{ expression }}){{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# An aggregate that is equal for equal sets of rows. #}
{% macro hash_rows(expressions) %}
    {{- return(adapter.dispatch('hash_rows', 'contact_dedupe')(contact_dedupe.hash_values(expressions))) -}}
{% endmacro %}

{% macro default__hash_rows(hash) -%} sum({{ hash }}) {%- endmacro %}

{# Spark's sum of bigints is a bigint, and overflows. #}
{% macro spark__hash_rows(hash) -%} sum(cast({{ hash }} as decimal(20))) {%- endmacro %}


{% macro edit_distance(a, b) %}
    {{- return(adapter.dispatch('edit_distance', 'contact_dedupe')(a, b)) -}}
{% endmacro %}

{% macro default__edit_distance(a, b) -%}
    levenshtein({{ a }}, {{ b }})
{%- endmacro %}

{# Postgres refuses longer text. #}
{% macro postgres__edit_distance(a, b) -%}
    levenshtein(left({{ a }}, 255), left({{ b }}, 255))
{%- endmacro %}


{% macro install_edit_distance() %}
    {{ return(adapter.dispatch('install_edit_distance', 'contact_dedupe')()) }}
{% endmacro %}

{% macro default__install_edit_distance() %}{% endmacro %}

{% macro postgres__install_edit_distance() %}
    do $$
    begin
        if to_regprocedure('levenshtein(text, text)') is null then
            create extension if not exists fuzzystrmatch;
        end if;
        perform levenshtein('a', 'b');
    exception
        when undefined_function then
            raise exception 'contact_dedupe: fuzzystrmatch is installed in a schema that is not on this role''s search path. Ask your administrator to run: alter role % set search_path = %, %;',
                quote_ident(current_user), current_setting('search_path'),
                (select extnamespace::regnamespace from pg_extension where extname = 'fuzzystrmatch');
        when others then
            raise exception 'contact_dedupe: this role could not install fuzzystrmatch (%). Ask your administrator to run, in database %: create extension fuzzystrmatch;',
                sqlerrm, current_database();
    end
    $$
{% endmacro %}


{# Orders text by bytes, as DuckDB does, whatever the database's collation. #}
{% macro in_byte_order(text) %}
    {{- return(adapter.dispatch('in_byte_order', 'contact_dedupe')(text)) -}}
{% endmacro %}

{% macro default__in_byte_order(text) -%} {{ text }} {%- endmacro %}

{% macro postgres__in_byte_order(text) -%} ({{ text }} collate "C") {%- endmacro %}
