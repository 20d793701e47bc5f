{% macro civicrm_staging(named) %}
    {% set models = {'contacts': 'stg_dedupe__civicrm_contacts'} %}
    {% for input in ['emails', 'phones', 'addresses'] if input in named %}
        {% do models.update({input: 'stg_dedupe__civicrm_values'}) %}
    {% endfor %}
    {{ return({
        'tables': {
            'contacts': ['id', 'contact_type', 'is_deleted', 'first_name', 'last_name'],
            'emails': ['id', 'contact_id', 'email'],
            'phones': ['id', 'contact_id', 'phone'],
            'addresses': ['id', 'contact_id', 'street_address'],
            'states': ['id', 'abbreviation'],
            'countries': ['id', 'iso_code'],
        },
        'models': models,
    }) }}
{% endmacro %}


{% macro civicrm_columns(table) %}
    {% set names = {
        'contacts': [
            'contact_type', 'is_deleted', 'first_name', 'middle_name', 'last_name', 'prefix_id', 'suffix_id', 'gender_id',
            'birth_date', 'organization_name', 'created_date', 'modified_date', 'is_opt_out', 'do_not_email', 'do_not_phone',
            'do_not_mail', 'do_not_sms', 'is_deceased', 'deceased_date',
        ],
        'emails': ['contact_id', 'is_primary', 'email'],
        'phones': ['contact_id', 'is_primary', 'phone', 'phone_ext'],
        'addresses': [
            'contact_id', 'is_primary', 'street_address', 'supplemental_address_1', 'supplemental_address_2',
            'supplemental_address_3', 'city', 'state_province_id', 'postal_code', 'country_id',
        ],
        'states': ['abbreviation'],
        'countries': ['iso_code'],
    }[table] %}
    {{ return(dict(contact_dedupe.sync_columns(), **dict.fromkeys(names, []))) }}
{% endmacro %}
