{# The columns that an input may have, beside those that identify the contact. #}
{% macro input_fields(name) %}
    {% set address = ['address1', 'address2', 'city', 'state', 'zip', 'country'] %}
    {{ return({
        'contacts': [
            'first_name', 'middle_name', 'last_name', 'suffix', 'full_name', 'email', 'phone',
            'birth_date', 'gender'
        ] + address + [
            'organization', 'nationality', 'national_id', 'keep_priority', 'created_at', 'updated_at'
        ],
        'emails': ['email'],
        'phones': ['phone'],
        'addresses': address,
    }[name]) }}
{% endmacro %}


{# Our name of each column that the input has, with its quoted name there. Empty until it exists. #}
{% macro input_columns(name) %}
    {% set relation = contact_dedupe.input_relation(name) %}
    {% if relation is none or not execute %}
        {{ return({}) }}
    {% endif %}

    {% set present = adapter.get_columns_in_relation(relation) | map(attribute='name') | list %}
    {% set renamed = contact_dedupe.setting(name).get('columns') or {} %}
    {% set columns = {} %}
    {% for ours in ['contact_id', 'source', 'tenant_id'] + contact_dedupe.input_fields(name) %}
        {% set theirs = renamed.get(ours, ours) | string %}
        {% for column in present if column == theirs or (theirs not in present and column | lower == theirs | lower) %}
            {% do columns.setdefault(ours, adapter.quote(column)) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
