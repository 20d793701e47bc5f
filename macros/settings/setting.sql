{% macro setting(name) %}
    {% set given = contact_dedupe.given_settings() %}
    {{ return(given[name] if name in given else contact_dedupe.default_settings()[name]) }}
{% endmacro %}


{% macro settings() %}
    {{ return(dict(contact_dedupe.default_settings(), **contact_dedupe.given_settings())) }}
{% endmacro %}


{% macro given_settings() %}
    {% set given = var('dedupe', none) or {} %}
    {% if given is not mapping %}
        {{ exceptions.raise_compiler_error(
            'contact_dedupe: the var `dedupe` must be a dict of settings, such as '
            ~ '{contacts: {model: my_contacts}}, but it is ' ~ tojson(given) ~ '.'
        ) }}
    {% endif %}
    {% if project_name == 'contact_dedupe' and 'contacts' not in given %}
        {{ return(dict(contact_dedupe.demo_settings(), **given)) }}
    {% endif %}
    {{ return(given) }}
{% endmacro %}
