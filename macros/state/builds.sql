{# The layout of the stored state. Raise it only together with a migration. #}
{% macro state_format_version() %} {{ return(1) }} {% endmacro %}


{# Numbers this build, which at once empties merge_queue until the build publishes its own. #}
{% macro start_build() %}
    insert into {{ this }} (build_id, started_at, invocation_id, command, target_name, format_version)
    select
        coalesce(max(build_id), 0) + 1,
        {{ contact_dedupe.run_start() }},
        '{{ invocation_id }}',
        '{{ flags.WHICH }}',
        {{ contact_dedupe.text_literal(target.name) }},
        {{ contact_dedupe.state_format_version() }}
    from {{ this }}
{% endmacro %}


{% macro current_build_id() -%}
    (select max(builds.build_id) from {{ ref('contact_dedupe', 'dedupe_builds') }} as builds)
{%- endmacro %}


{% macro run_start() -%}
    cast('{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") }}' as timestamp)
{%- endmacro %}
