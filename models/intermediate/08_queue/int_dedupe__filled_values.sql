{% set address_fields = contact_dedupe.input_fields('addresses') %}

with contacts as not materialized (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

people as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__people') }}
),

members as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__members') }}
),

choices as (
    select
        contacts.contact_key,
        review_choices.field,
        max(decisions.sequence_number) as chosen_at
    from {{ ref('contact_dedupe', 'review_choices') }} as review_choices
    inner join {{ ref('contact_dedupe', 'int_dedupe__decisions') }} as decisions
        on review_choices.decision_id = decisions.decision_id
    inner join members as a on decisions.key_a = a.contact_key
    inner join members as b on decisions.key_b = b.contact_key and a.group_key = b.group_key
    inner join contacts on review_choices.contact_id = contacts.contact_id
    where decisions.decision = 'same'
    group by contacts.contact_key, review_choices.field
),

-- Filler is a gap too, so a value is on offer only if it survived normalisation.
offers as (
    {% for field in contact_dedupe.golden_fields()
        if field not in address_fields + ['email', 'phone'] %}
        select
            contacts.contact_key,
            '{{ field }}' as field,
            '{{ field }}' as chosen_as,
            contacts.{{ field }} as value,
            0 as shortfall,
            0 as position
        from members
        inner join contacts on members.contact_key = contacts.contact_key
        inner join people on members.contact_key = people.contact_key
        where contacts.{{ field }} is not null
            and people.{{ 'last_name' if field == 'full_name' else field }} is not null
        union all
    {% endfor %}
    {% for name, fields in {'emails': ['email'], 'phones': ['phone'], 'addresses': address_fields}.items() %}
        {% for field in fields %}
            select
                written.contact_key,
                '{{ field }}' as field,
                '{{ "address" if name == "addresses" else field }}' as chosen_as,
                written.{{ field }} as value,
                {% if name == 'addresses' %}
                    case when valid.street is null then 1 else 0 end as shortfall,
                {% else %}
                    0 as shortfall,
                {% endif %}
                written.position
            from {{ ref('contact_dedupe', 'stg_dedupe__' ~ name) }} as written
            inner join {{ ref('contact_dedupe', 'int_dedupe__' ~ name) }} as valid
                on written.contact_key = valid.contact_key
                    and written.position = valid.input_position
            left join members on valid.contact_key = members.contact_key
            where members.contact_key is not null or (valid.position = 0 and valid.input_position > 0)
            {{ 'union all' if not (loop.last and name == 'addresses') }}
        {% endfor %}
    {% endfor %}
),

-- Every line of an address ranks alike, so the lines all come from one contact.
ranked as (
    select
        coalesce(members.cluster_survivor_key, offers.contact_key) as survivor_key,
        offers.field,
        offers.value,
        contacts.contact_id,
        row_number() over (
            partition by coalesce(members.cluster_survivor_key, offers.contact_key), offers.field
            order by
                choices.chosen_at desc nulls last,
                offers.shortfall asc,
                members.survivor_rank asc,
                offers.position asc
        ) as offer_rank
    from offers
    inner join contacts on offers.contact_key = contacts.contact_key
    left join members on offers.contact_key = members.contact_key
    left join choices
        on offers.contact_key = choices.contact_key and offers.chosen_as = choices.field
),

filled as (
    select
        {% for field in contact_dedupe.golden_fields() %}
            max(case when field = '{{ field }}' then value end) as {{ field }},
            max(case when field = '{{ field }}' then contact_id end) as {{ field }}_from,
        {% endfor %}
        survivor_key
    from ranked
    where offer_rank = 1
    group by survivor_key
)

select * from filled
