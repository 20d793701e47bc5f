{# Post-hook: repeats each row of build_warnings in dbt's log. #}
{% macro log_warnings(warnings) %}
    {% if execute %}
        {% for row in run_query('select message from ' ~ warnings ~ ' order by blocks_merge desc, kind, message') %}
            {% do exceptions.warn('contact_dedupe: ' ~ row[0]) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
