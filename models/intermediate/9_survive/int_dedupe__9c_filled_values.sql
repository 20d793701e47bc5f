{% set name_fields = contact_dedupe.name_fields() %}
{% set address_fields = contact_dedupe.input_fields('addresses') %}
{% set single_fields =
    contact_dedupe.golden_fields() | reject('in', name_fields + address_fields + ['email', 'phone']) | list
%}
{% set of_street %}
    partition by members.cluster_key, offers.field, streets.street_number, streets.street,
        case when streets.street is null then offers.contact_key end
{% endset %}
{% set cleaned_values = {
    'email': ref('contact_dedupe', 'int_dedupe__1b_emails'),
    'phone': ref('contact_dedupe', 'int_dedupe__1c_phones'),
    'address': ref('contact_dedupe', 'int_dedupe__1d_addresses'),
} %}
{% set changed_at = contact_dedupe.changed_at('typed') %}

with contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

contact_values as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contact_values') }}
),

members as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__9a_members') }}
),

typed as (
    select contacts.* from contacts
    inner join members on contacts.contact_key = members.contact_key
),

people as (
    select
        people.*,
        members.cluster_key,
        members.survivor_rank
    from {{ ref('contact_dedupe', 'int_dedupe__1a_people') }} as people
    inner join members on people.contact_key = members.contact_key
),

choices as (
    select
        contacts.contact_key,
        review_choices.field,
        max(decisions.sequence_number) as chosen_at
    from {{ ref('contact_dedupe', 'review_choices') }} as review_choices
    inner join {{ ref('contact_dedupe', 'int_dedupe__3c_decisions') }} as decisions
        on review_choices.decision_id = decisions.decision_id
    inner join members as a on decisions.key_a = a.contact_key
    inner join members as b
        on decisions.key_b = b.contact_key
            and {{ contact_dedupe.in_one_group('a.group_key', 'b.group_key') }}
    inner join contacts on review_choices.contact_id = contacts.contact_id
    where decisions.decision = 'same'
    group by contacts.contact_key, review_choices.field
),

-- To choose a full name is to choose its parts too.
all_choices as (
    select * from choices
    union all
    select
        contact_key,
        'name' as field,
        chosen_at
    from choices
    where field = 'full_name'
),

first_names as (
    select distinct
        cluster_key,
        first_name
    from people
),

short_forms as (
    select distinct
        short.cluster_key,
        short.first_name
    from first_names as short
    inner join {{ contact_dedupe.lookup('nicknames') }} as nicknames
        on short.first_name = nicknames.nickname
    inner join first_names as whole
        on short.cluster_key = whole.cluster_key and nicknames.name = whole.first_name
    where length(whole.first_name) > length(short.first_name) + 1
),

names as (
    select
        people.*,
        short_forms.first_name is not null as is_short_form,
        cast(people.is_joint_name as integer)
        {% for field in ['first_name', 'last_name'] %}
            + case
                when people.{{ field }} is null then 2
                when {{ contact_dedupe.is_initial('people.' ~ field) }} then 1
                else 0
            end
        {% endfor %}
            as shortfall
    from people
    left join short_forms
        on people.cluster_key = short_forms.cluster_key
            and people.first_name = short_forms.first_name
),

-- Filler is a gap too, so a value is on offer only if it survived normalisation, or was chosen.
-- One with a `shortfall` wins only where there is no other.
offers as (
    select
        contact_key,
        'name' as field,
        0 as position,
        shortfall,
        -- A former or mistyped last name is no fuller for having a middle name.
        100 * cast(coalesce(
            first_value(last_name) over (partition by cluster_key order by shortfall, survivor_rank)
            in (last_name, last_name_head), false
        ) as integer)
        + 10 * cast(not is_short_form as integer)
        + least(length(coalesce(middle_name, '')), 2)
        + 3 * cast(suffix is not null as integer) as fullness
    from names
    {% for field in single_fields %}
        union all
        select
            contact_key,
            '{{ field }}' as field,
            0 as position,
            cast({{ contact_dedupe.is_yearless(field) if field == 'birth_date' else 0 }} as integer)
                as shortfall,
            length({{ field }}) as fullness
        from people
        where {{ field }} is not null
    {% endfor %}
    {% for field, relation in cleaned_values.items() %}
        union all
        select
            cleaned.contact_key,
            '{{ field }}' as field,
            cleaned.input_position as position,
            {% if field == 'address' %}
                cast(cleaned.street is null as integer) as shortfall,
                cast(cleaned.unit is not null as integer)
                + cast(cleaned.city is not null as integer)
                + cast(cleaned.state is not null as integer)
                + cast(cleaned.zip is not null as integer) as fullness
            {% else %}
                0 as shortfall,
                0 as fullness
            {% endif %}
        from {{ relation }} as cleaned
        left join members on cleaned.contact_key = members.contact_key
        where
            (
                members.contact_key is not null
                or (cleaned.position = 0 and cleaned.input_position > 0)
            )
            {{ 'and cleaned.phone is not null' if field == 'phone' }}
    {% endfor %}
    {% for field in name_fields + single_fields + cleaned_values | list %}
        union all
        select
            choices.contact_key,
            choices.field,
            {{ 'source.position' if field in cleaned_values else 0 }} as position,
            -1 as shortfall,
            0 as fullness
        from choices
        inner join {{ 'contact_values' if field in cleaned_values else 'typed' }} as source
            on choices.contact_key = source.contact_key
        where choices.field = '{{ field }}'
            and {{ contact_dedupe.any_is_known(
                address_fields if field == 'address' else [field], 'source.'
            ) }}
    {% endfor %}
),

-- A newer record that leaves out the flat or the town is no newer address.
dated as (
    select
        offers.*,
        members.survivor_rank,
        typed.source,
        coalesce(members.cluster_survivor_key, offers.contact_key) as survivor_key,
        {{ changed_at }} as changed_at,
        max({{ changed_at }}) over ({{ of_street }}) as value_seen_at,
        -- A work address with a suite must not displace the home on the same record.
        {{ dbt.bool_or('offers.position = 0') }} over ({{ of_street }}) as is_main_street
    from offers
    left join members on offers.contact_key = members.contact_key
    left join typed on offers.contact_key = typed.contact_key
    left join {{ cleaned_values.address }} as streets
        on offers.field = 'address'
            and offers.contact_key = streets.contact_key
            and offers.position = streets.input_position
),

ranked as (
    select
        dated.*,
        row_number() over (
            partition by dated.survivor_key, dated.field
            order by
                all_choices.chosen_at desc nulls last,
                dated.shortfall asc,
                {{ contact_dedupe.best_value_order('dated') }},
                dated.survivor_rank asc,
                dated.position asc
        ) as offer_rank
    from dated
    left join all_choices
        on dated.contact_key = all_choices.contact_key and dated.field = all_choices.field
),

winners as (
    select
        {% for field in ['name'] + name_fields + single_fields + cleaned_values | list %}
            max(case when field = '{{ field }}' then contact_key end) as {{ field }}_key,
        {% endfor %}
        {% for field in cleaned_values %}
            max(case when field = '{{ field }}' then position end) as {{ field }}_position,
        {% endfor %}
        survivor_key
    from ranked
    where offer_rank = 1
    group by survivor_key
),

-- Where a reviewer chose a part from another name, the full name would contradict it.
with_name_givers as (
    select
        *,
        {% for field in name_fields %}
            coalesce({{ field }}_key, name_key) as {{ field }}_giver,
        {% endfor %}
        coalesce(first_name_key <> name_key or last_name_key <> name_key, false) as has_mixed_name
    from winners
),

filled as (
    select
        {% for field in name_fields + single_fields %}
            {{ 'case when not winners.has_mixed_name then full_name_givers.full_name end'
                if field == 'full_name' else field ~ '_givers.' ~ field }}
                as {{ field }},
            {{ field }}_givers.contact_id as {{ field }}_from,
        {% endfor %}
        {% for field in ['email', 'phone'] + address_fields %}
            {% set kind = 'address' if field in address_fields else field %}
            {{ kind }}_values.{{ field }},
            {{ kind }}_givers.contact_id as {{ field }}_from,
        {% endfor %}
        winners.name_key,
        winners.address_key,
        winners.address_position,
        winners.survivor_key
    from with_name_givers as winners
    {% for field in name_fields + single_fields %}
        left join typed as {{ field }}_givers
            on winners.{{ field }}_{{ 'giver' if field in name_fields else 'key' }}
                = {{ field }}_givers.contact_key
    {% endfor %}
    {% for field in cleaned_values %}
        left join contacts as {{ field }}_givers
            on winners.{{ field }}_key = {{ field }}_givers.contact_key
        left join contact_values as {{ field }}_values
            on winners.{{ field }}_key = {{ field }}_values.contact_key
                and winners.{{ field }}_position = {{ field }}_values.position
    {% endfor %}
)

select * from filled
