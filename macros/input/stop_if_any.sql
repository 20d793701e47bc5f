{# For hooks: stops the build if `sql` returns a row, and shows the first as the example. #}
{% macro stop_if_any(sql, message) %}
    {% if execute %}
        {% set found = run_query('select * from (' ~ sql ~ '\n) as offending limit 1') %}
        {% for row in found.rows %}
            {% set example = [] %}
            {% for column, value in row.items() %}
                {% do example.append(column ~ ' = ' ~ (contact_dedupe.text_literal(value) if value is string or value is none else value)) %}
            {% endfor %}
            {% do contact_dedupe.stop(message ~ ' Example: ' ~ example | join(', ')) %}
        {% endfor %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{% macro stop(message) %}
    {% set prefix = 'contact_dedupe: ' %}
    {% do exceptions.raise_compiler_error(message if message.startswith(prefix) else prefix ~ message) %}
{% endmacro %}
