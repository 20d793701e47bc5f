# How a file's headers map to the input fields. Case, accents, spaces and punctuation are ignored.
# A header is one alias with only the words below around it. So "Spouse Email" and "Employer City"
# are never taken for the contact's own. Each of the `languages` may add to any section.

# Besides these, each field is its own alias.
fields:
  contact_id: [
    id, vanid, voter file vanid, my campaign id, uuid, record id, person id, "attendee #",
    attendee number, attendee no, lineitem id, member number, customer number, cnbio id,
  ]
  first_name: [first, fname, given name, forename]
  middle_name: [middle, mid, middle initial]
  last_name: [last, lname, surname, family name]
  suffix: [name suffix]
  full_name: []
  email: [email address]
  phone: [
    phone number, phone no, telephone, telephone number, tel, mobile, mobile number, cell,
    cell number, can2 phone,
  ]
  birth_date: [dob, date of birth, birthday]
  gender: [sex]
  address1: [address, address line 1, addr1, street 1, street address, can2 user address]
  address2: [address line 2, addr2, street 2, street address 2, apt, apartment]
  city: [town, can2 user city]
  state: [province, state/province, state/region, state or province, can2 state abbreviated]
  zip: [zip code, postal code, postcode, zip/postal code, zip or postal code]
  country: [country/region]
  organization: [organisation, organization name, organisation name, company, company name]
  nationality: [citizenship]
  national_id: [passport, passport number, passport no, ssn, social security number]
  source: []
  tenant_id: [tenant, committee id]
  keep_priority: []
  created_at: [created, created date, create date, date created, created on]
  updated_at: [updated, date modified, last modified, last modified date, last changed, modified date]

# These give way to any alias above. As ids, they count only where each row has its own.
fallbacks:
  contact_id: [receipt id]
  # Beside a first name alone it is the last name, and the other way round.
  full_name: [name]
  middle_name: [mi, middle init, middle names, middle name/initial, additional name]
  suffix: [generational suffix]
  email: [emails, email addresses]
  phone: [phones, phone numbers, "phone #", "cell #", "mobile #", cell no, mobile no]
  # Mr John Lee is not Mrs John Lee.
  gender: [prefix, name prefix, honorific]
  birth_date: [birth year, year of birth, yob, dob year, birth date year]
  address1: [street, addrline1, line 1, address lines, address 1&2]
  address2: [
    "apt #", apt no, apt number, "apartment #", apartment no, apartment number, apt/unit,
    "apt/unit #", unit/apt, apt/suite, suite/apt, apt/suite/unit, apartment/unit, apartment/suite,
    unit, "unit #", unit no, unit number, suite, flat, flat no, flat number, "room #", room number,
    addrline2, line 2, extended address, supplemental address 1,
  ]
  state: [province code, state code, state/county]
  zip: [zip5, zip/postcode, postal/zip code]
  country: [country code]
  organization: [employer, employer name]

# These count only in a file that has no other column for the field.
last_resorts:
  contact_id: [uid, nationbuilder id, internal contact id, unique id]
  first_name: [first names, given names, name given, christian name]
  last_name: [name family]
  suffix: [suffix 1, honorific suffix]
  full_name: [display name, first and last name, name and surname]
  phone: [whatsapp, landline]
  birth_date: [born, born at, born on, bday]
  address1: [street name, formatted, postal address]
  city: [locality, town/city, city/town, suburb]
  zip: [postal, zip/postal]
  organization: [org name, organization 1 name, current employer]

# These mean other things too. They count with a kind, or beside headers that are not English.
unclear:
  email: [mail]
  state: [region]

# These are the gender only where their values are titles, and not a job's.
titles: [title, title 1, salutation, individual prefix, honorific prefix]
# A title stands in for these genders too, as for the filler values.
unknown_genders: [u, "null", unbekannt, keine angabe, inconnu, sconosciuto, desconhecido, onbekend]
# Beside a first and last name, these give only a missing suffix.
display_names: [display name]

# Columns that are joined to the last name, the street or the unit.
parts:
  house_number: [house number, house no, "house #", street number, street no]

# Kinds tell several emails, phones or addresses apart. The main one is of no kind.
kinds:
  "": [preferred, primary, main, default, cnadrprf]
  additional: [additional]
  alt: [alt]
  alternate: [alternate]
  alternative: [alternative]
  billing: [billing]
  business: [business]
  cell: [cell]
  day: [day, daytime]
  evening: [evening]
  home: [home]
  mailing: [mailing]
  mobile: [mobile]
  office: [office]
  other: [other, cnadrall]
  personal: [personal]
  registered: [registered]
  residential: [residential]
  secondary: [secondary]
  shipping: [shipping]
  submitted: [user submitted]
  voting: [voting]
  work: [work]

# A phone whose header holds one of these comes after a plain one.
mobile_words: [mobi, movi, móvel, cel, handy, natel, portable, gsm]
# An email or phone whose header holds one of these comes first.
main_words: [preferred, primary, main]

# "Address 1 - City", "E-mail 2 Address", "phones.1.number".
address_words: [address, addresses, postal addresses]
value_words: [value, number, email, emails, email addresses, phone, phones, phone numbers, cnph, ph]
label_words: [label, type]

# Words for the contact. Those of `people` count like the last resorts, as a volunteer or a
# client may be someone else. So do the wrappers of JSON and the openings of a form's questions.
person_words: [attendee, constituent, contact, customer, donor, guest, member, participant, supporter, cnbio]
people: [
  applicant, client, employee, individual, lead, patient, person, registrant, resident, respondent,
  student, subscriber, volunteer, voter, your, what is your, attributes, data, fields, merge fields,
  profile, properties, user,
]

# The rest helps to judge a column by its values.
id_words: [id, "#", "no", nr, num, number, ref, reference, key, code, identifier]
birth_words: [birth, born, dob]
# A column under one of these is someone else's, or is not about a person at all.
other_people: [
  spouse, sp, rel, relation, relative, partner, wife, husband, parent, mother, father, guardian,
  mom, mum, dad, child, kin, emergency, assistant, asst, manager, supervisor, owner, recruiter,
  referrer, referred, referral, by, buyer, purchaser, recipient, honoree, tribute, fundraiser,
  solicitor, teacher, coach, doctor, agent, rep, salesperson, staff, assigned, coordinator,
  organizer, host, employer, company, organization, organisation, firm, school, household, fax,
  pager, isdn, telex, website,
]
other_things: [
  order, invoice, ticket, transaction, payment, gift, donation, receipt, check, card, account, bank,
  event, campaign, product, item, lineitem, group, team, list, file, row, line, seat, table, room,
  barcode, tracking, tax, insurance, national, license, licence, social, government, amount, total,
  salary, points, hired, since, joined, start, end, anniversary, wedding, deceased, death, maiden,
  nick, nickname, phonetic, yomi, greeting, county, district, place,
]

languages:
  german:
    fields:
      first_name: [vorname, vornamen]
      middle_name: [weitere vornamen, zweiter vorname]
      last_name: [nachname, familienname, zuname]
      full_name: [vollständiger name, vor- und nachname]
      email: [emailadresse, mailadresse]
      phone: [
        telefon, telefonnummer, telefonnr, telnr, rufnummer, festnetz, mobil, mobilnummer,
        handynummer, mobilfunk, natel,
      ]
      birth_date: [geburtsdatum, geburtstag, geb.-datum, geboren, geboren am]
      gender: [geschlecht]
      address1: [straße, str, straße und hausnummer, straße/hausnummer, straße/nr, straße und nr]
      address2: [adresszusatz]
      city: [ort, wohnort, stadt]
      state: [bundesland, kanton, bundesland/kanton]
      zip: [plz, postleitzahl]
      country: [land/region]
      organization: [firma, firmenname, unternehmen]
      nationality: [staatsangehörigkeit, nationalität]
      created_at: [erstellt am, angelegt am]
      updated_at: [geändert am]
    fallbacks:
      birth_date: [geburtsjahr, jahrgang]
      address1: [adresse, anschrift]
      address2: [zusatz, wohnung]
      city: [plz/ort]
    unclear:
      phone: [handy]
      country: [land]
    titles: [anrede, titel]
    parts:
      house_number: [hausnummer, hausnr]
    kinds:
      "": [haupt]
      home: [privat, private]
      work: [geschäftlich, dienstlich, büro]
      other: [weitere, weiterer, weiteres, weiteres/r, weiteres/e]
      mobile: [mobil]
      billing: [rechnung, rechnungs]
      shipping: [liefer, lieferung]
    address_words: [adresse]
    value_words: [nummer, nr]
    label_words: [typ, art]
    people: [kunde, kunden, mitglied, mitglieds, mitglieder, spender, teilnehmer, kontakt, ihr, ihre]
    id_words: [nummer]
    birth_words: [geburt, geb]
    other_people: [eltern, mutter, vater, notfall, assistent, vorgesetzt, betreuer, firma]
    other_things: [bestell, rechnung, konto, eintritt, austritt, seit, betrag, beitrag, steuer]

  french:
    fields:
      first_name: [prénom, prénoms]
      middle_name: [deuxième prénom]
      last_name: [nom de famille]
      full_name: [nom complet, nom et prénom, prénom et nom, nom prénom, prénom nom]
      suffix: [suffixe]
      email: [courriel, messagerie, mél, adresse mail, adresse électronique]
      phone: [numéro de téléphone, n° de téléphone, numéro de portable, gsm]
      birth_date: [date de naissance, date naissance, né(e) le, né le, anniversaire]
      gender: [sexe]
      address1: [rue]
      address2: [complément d'adresse, complément adresse]
      city: [ville, commune, localité]
      state: [dép/région]
      zip: [code postal, npa]
      country: [pays, pays/région]
      organization: [société, entreprise, raison sociale, nom de l'entreprise]
      nationality: [nationalité]
      created_at: [date de création, créé le]
      updated_at: [date de modification, modifié le]
    fallbacks:
      full_name: [nom]
      last_name: [nom d'usage]
      address1: [adresse postale, voie]
      address2: [appartement]
    unclear:
      phone: [portable]
      gender: [genre]
      zip: [cp]
    titles: [civilité, titre]
    parts:
      house_number: [numéro de rue, numéro de voie, n° de rue, n° de voie]
    kinds:
      "": [principal, principale]
      home: [domicile, personnel, personnelle, perso, fixe]
      work: [bureau, professionnel, professionnelle, pro, travail]
      other: [autre]
      mobile: [portable]
      billing: [facturation]
      shipping: [livraison]
    value_words: [numéro]
    links: [de, du, d, de l, de la]
    people: [adhérent, membre, donateur, bénévole, votre]
    id_words: [numéro, n°, identifiant]
    birth_words: [naissance]
    other_people: [conjoint, époux, épouse, père, mère, urgence, responsable, télécopie, société]
    other_things: [commande, facture, compte, montant, adhésion, inscription, depuis]

  spanish:
    fields:
      first_name: [nombres, primer nombre, nombre de pila]
      middle_name: [segundo nombre]
      last_name: [apellido, apellidos, primer apellido, apellido paterno, apellido 1]
      full_name: [nombre completo, nombre y apellidos, nombre y apellido, apellidos y nombre]
      suffix: [sufijo]
      email: [correo, correo electrónico]
      phone: [teléfono, número de teléfono, móvil, celular, tfno, tlf]
      birth_date: [fecha de nacimiento, fecha nacimiento, cumpleaños]
      gender: [sexo, género]
      address1: [calle]
      address2: [piso]
      city: [ciudad, localidad, población]
      state: [provincia, provincia o estado]
      zip: [código postal]
      country: [país, país o región]
      organization: [empresa, organización, compañía, nombre de la empresa]
      nationality: [nacionalidad]
      national_id: [dni, dni/nie, pasaporte, curp]
      created_at: [fecha de creación]
    fallbacks:
      full_name: [nombre]
      address1: [dirección, domicilio]
      address2: [número interior, apto, apartamento]
      city: [municipio]
    unclear:
      state: [estado]
    titles: [tratamiento, título]
    parts:
      second_last_name: [segundo apellido, apellido materno, apellido 2]
      house_number: [número exterior]
      door: [puerta]
    kinds:
      home: [casa, domicilio, particular, fijo]
      work: [trabajo, oficina]
      other: [otro, otra]
      mobile: [móvil, celular]
      billing: [facturación]
      shipping: [envío]
    address_words: [dirección]
    label_words: [tipo]
    links: [del]
    people: [cliente, socio, miembro, donante, voluntario, contacto, tu, su]
    id_words: [código]
    birth_words: [nacimiento]
    other_people: [cónyuge, esposo, esposa, padre, madre, tutor, emergencia, asistente, empresa]
    other_things: [pedido, factura, cuenta, importe, alta, desde]

  portuguese:
    fields:
      first_name: [primeiro nome, nome próprio]
      middle_name: [nome do meio, segundo nome]
      last_name: [sobrenome, último nome]
      full_name: [nome completo]
      suffix: [sufixo]
      email: [correio eletrónico, correio electrónico]
      phone: [telefone, número de telefone, telemóvel, fone]
      birth_date: [data de nascimento, data nascimento, nascimento]
      address1: [rua, logradouro]
      address2: [complemento]
      city: [cidade, localidade]
      zip: [cep]
      country: [país/região]
      nationality: [nacionalidade]
      national_id: [cpf, passaporte]
      created_at: [data de criação]
    fallbacks:
      full_name: [nome]
      # In Spanish it is a wedding's.
      birth_date: [aniversário]
      # In Brazil it is a nickname.
      last_name: [apelido, apelidos]
      address1: [endereço, morada]
    unclear:
      state: [uf]
    titles: [tratamento]
    kinds:
      home: [residencial, residência, pessoal, fixo]
      work: [comercial, trabalho]
      other: [outro, outra]
      billing: [cobrança]
      shipping: [entrega]
    address_words: [endereço]
    links: [do, da]
    people: [associado, membro, doador, contato, seu]
    birth_words: [nascimento]
    other_people: [cônjuge, pai, mãe, responsável, assistente]
    other_things: [fatura, conta, valor, cadastro]

  italian:
    fields:
      middle_name: [secondo nome]
      last_name: [cognome]
      full_name: [nome e cognome, cognome e nome, nominativo]
      email: [posta elettronica]
      phone: [numero di telefono, cellulare, recapito telefonico]
      birth_date: [data di nascita, data nascita, nato il, compleanno]
      gender: [sesso, genere]
      city: [città, comune, località]
      zip: [codice postale]
      country: [paese, nazione, paese/area geografica]
      organization: [azienda, società, ragione sociale]
      nationality: [nazionalità, cittadinanza]
      national_id: [codice fiscale, passaporto]
      created_at: [data di creazione]
    fallbacks:
      address1: [indirizzo]
    unclear:
      address1: [via]
      address2: [interno]
      state: [prov]
      zip: [cap]
    titles: [titolo]
    parts:
      house_number: [civico, numero civico, n. civico]
      door: [scala]
    kinds:
      home: [ab, abitazione, residenza, fisso]
      work: [uff, ufficio, lavoro]
      other: [altro, altra]
      mobile: [cellulare]
      billing: [fatturazione]
      shipping: [spedizione]
    address_words: [indirizzo]
    links: [di]
    people: [donatore, volontario, iscritto, contatto]
    id_words: [codice, tessera]
    birth_words: [nascita]
    other_people: [coniuge, genitore, emergenza, società]
    other_things: [ordine, fattura, importo, iscrizione]

  dutch:
    fields:
      first_name: [voornaam, voornamen]
      middle_name: [middelste naam, tweede naam]
      last_name: [achternaam, familienaam]
      full_name: [volledige naam]
      suffix: [achtervoegsel]
      email: [emailadres, mailadres]
      phone: [telefoon, telefoonnummer, mobiel, mobiel nummer]
      birth_date: [geboortedatum, verjaardag]
      gender: [geslacht]
      address1: [straat, straatnaam, straat en huisnummer]
      city: [plaats, woonplaats, stad]
      state: [provincie]
      country: [land/regio]
      organization: [bedrijf, bedrijfsnaam, organisatie]
      nationality: [nationaliteit]
      created_at: [aangemaakt op]
    fallbacks:
      first_name: [roepnaam]
      full_name: [naam]
      address1: [adres]
    last_resorts:
      first_name: [voorletters]
    unclear:
      national_id: [bsn]
      address2: [bus]
    titles: [aanhef]
    parts:
      particle: [tussenvoegsel, tussenvoegsels, voorvoegsel]
      house_number: [huisnummer, huisnr, toevoeging, toev, huisnummer toevoeging]
    kinds:
      "": [hoofd]
      home: [huis, thuis, privé]
      work: [werk, zakelijk]
      other: [ander, andere, anders]
      mobile: [mobiele, mobiel]
      billing: [factuur]
      shipping: [verzend]
    address_words: [adres]
    links: [op]
    people: [klant, lid, leden, relatie, deelnemer, vrijwilliger, uw]
    birth_words: [geboorte]
    other_people: [ouder, echtgenoot, noodnummer, bedrijf]
    other_things: [factuur, rekening, bedrag, sinds]
