{#
    A wrong setting must not fail the parse: that would break the consumer's every command, and
    leave the last merge queue standing. So its default stands in until something runs.
#}
{% macro setting(name) %}
    {% set name, _, part = name.partition('.') %}
    {% set given = contact_dedupe.given_settings() %}
    {% set problems = contact_dedupe.value_problems(name, given[name]) if name in given else [] %}
    {% if problems and execute %}
        {% do contact_dedupe.stop(problems | join(' ')) %}
    {% endif %}
    {% set value = given[name] if name in given and not problems else contact_dedupe.default_settings()[name] %}
    {{ return((value or {}).get(part) if part else value) }}
{% endmacro %}


{% macro settings() %}
    {% do contact_dedupe.check_settings() %}
    {% set all_settings = contact_dedupe.default_settings() %}
    {% do all_settings.update(contact_dedupe.given_settings() if execute else {}) %}
    {{ return(all_settings) }}
{% endmacro %}


{# The user's settings, over those that they imply. #}
{% macro given_settings() %}
    {% set written = contact_dedupe.written_settings() %}
    {% if written.get('everyaction') is mapping %}
        {% set given = contact_dedupe.everyaction_settings(written.everyaction) %}
    {% elif project_name == 'contact_dedupe' and 'contacts' not in written %}
        {% set given = contact_dedupe.demo_settings() %}
    {% else %}
        {% set given = {} %}
    {% endif %}
    {% do given.update(written) %}
    {{ return(given) }}
{% endmacro %}


{# The var `dedupe`, with `dedupe_trial` laid over it. #}
{% macro written_settings() %}
    {% set written = {} %}
    {% for layer in [var('dedupe', none), var('dedupe_trial', none)] if layer is mapping %}
        {% for name, value in layer.items() %}
            {% if name in ('rules', 'blocking_keys', 'weighted_score_weights') and value is mapping and written.get(name) is mapping %}
                {% set combined = written[name].copy() %}
                {% do combined.update(value) %}
                {% do written.update({name: combined}) %}
            {% elif value is none and contact_dedupe.default_settings().get(name) is iterable %}
                {# An empty key in YAML is null. #}
                {% do written.pop(name, none) %}
            {% else %}
                {% do written.update({name: value}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(written) }}
{% endmacro %}
