{# A survivor takes these over from the records it absorbs. #}
{% macro inherited_fields() %}
    {{ return(contact_dedupe.clashing_fields() | list) }}
{% endmacro %}


{% macro golden_fields() %}
    {{ return(contact_dedupe.input_fields('contacts') | reject('in', ['keep_priority', 'created_at', 'updated_at']) | list) }}
{% endmacro %}
