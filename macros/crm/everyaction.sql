{% macro everyaction_staging(named) %}
    {% set models = {'merges': 'stg_dedupe__everyaction_deduped'} %}
    {% for input in ['contacts', 'emails', 'phones', 'addresses'] if input in named %}
        {% do models.update({input: 'stg_dedupe__everyaction_' ~ input}) %}
    {% endfor %}
    {{ return({
        'tables': {
            'contacts': ['vanid', 'firstname', 'lastname'],
            'emails': ['vanid', 'email'],
            'phones': ['vanid', 'phone'],
            'addresses': ['vanid', 'addressline1'],
            'deduped': ['vanid', 'dupvanid'],
        },
        'models': models,
    }) }}
{% endmacro %}


{# The columns that are read from each synced table, with their names in the other family of tables. #}
{% macro everyaction_columns(table) %}
    {% set of_every_row = {'vanid': [], 'datecreated': [], 'datemodified': [], 'datesuppressed': []} %}
    {{ return({
        'contacts': dict(
            of_every_row, firstname=[], middlename=[], lastname=[], suffix=[], dob=[], sex=[], employername=[], committeeid=[],
            deceased=[]
        ),
        'emails': dict(of_every_row, email=[]),
        'phones': dict(of_every_row, phone=[]),
        'addresses': dict(of_every_row, addressline1=['address'], addressline2=[], city=[], state=[], zip5=[]),
        'deduped': {'vanid': [], 'dupvanid': []},
    }[table]) }}
{% endmacro %}


{# The rows of emails, phones or addresses that are not suppressed. Each contact's newest has recency 1. #}
{% macro live_everyaction_values(table, fields) -%}
    select
        vanid as contact_id,
        {%- for ours, theirs in fields.items() %}
        {{ theirs }} as {{ ours }},
        {%- endfor %}
        row_number() over (
            partition by vanid
            order by {{ contact_dedupe.parse_timestamp('changed') }} desc nulls last,
                {{ fields.values() | join(' nulls last, ') }} nulls last
        ) as recency
    from (
        select *, coalesce(datemodified, datecreated) as changed from ({{ contact_dedupe.read_crm_table('everyaction.' ~ table) }}) as synced
    ) as dated
    where datesuppressed is null and coalesce({{ fields.values() | join(', ') }}) is not null
{%- endmacro %}
