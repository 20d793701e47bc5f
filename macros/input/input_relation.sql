{# The relation that the setting `name` points at, or none where that input is not used. #}
{% macro input_relation(name) %}
    {% set input = contact_dedupe.setting(name) %}
    {% if not input %}
        {{ return(none) }}
    {% elif 'model' in input %}
        {{ return(ref(input['model'])) }}
    {% elif 'source' in input %}
        {{ return(source(*input['source'])) }}
    {% endif %}
    {% set schema, identifier = input['table'] %}
    {{ return(api.Relation.create(database=target.get('database'), schema=schema, identifier=identifier)) }}
{% endmacro %}
