{# Stops the build at a stored row that an engine with constraints would have refused. #}
{% macro check_stored_rows(relation, columns, constraints) %}
    {% set breaches = {} %}
    {% for column in columns if column.config.meta.get('required') %}
        {% do breaches.update({column.name ~ ' is not null': column.name ~ ' is null'}) %}
    {% endfor %}
    {% for constraint in constraints %}
        {% set subject = constraint[constraint.index('(') + 1:-1] %}
        {% if constraint.startswith('primary key') %}
            {% do breaches.update({constraint: subject.replace(',', ' is null or') ~ ' is null or count(*) over (partition by ' ~ subject ~ ') > 1'}) %}
        {% elif ' check ' in constraint %}
            {% do breaches.update({subject: 'not (' ~ subject ~ ')'}) %}
        {% endif %}
    {% endfor %}

    {% if breaches %}
        {% set broken_rows %}
            select * from (
                select
                    case
                        {% for rule, breach in breaches.items() %}
                            when {{ breach }} then {{ contact_dedupe.text_literal(rule.replace("'", '"')) }}
                        {% endfor %}
                    end as broken_rule,
                    *
                from {{ relation }}
            ) as checked
            where broken_rule is not null
        {% endset %}
        {% do contact_dedupe.stop_if_any(broken_rows, relation ~ ' has a row that breaks one of its rules. Rewrite the table without it.') %}
    {% endif %}
{% endmacro %}
