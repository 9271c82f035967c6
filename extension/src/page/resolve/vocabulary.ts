// Words that mean the same on a control. Each line is one sense, called by its first phrase.

/** A name that gains or loses one of these has another meaning. */
export const GRAVE_ACTIONS = `
delete,remove,erase,trash,löschen,entfernen,supprimer,eliminar,borrar,excluir,elimina,verwijderen,usuń,удалить,削除,删除,삭제
archive,archivieren,archiver,archivar,archivia,arquivar
cancel,abbrechen,stornieren,annuler,cancelar,annulla,annuleren,anuluj,отмена,キャンセル,取消,취소
discard,verwerfen,descartar
reset,clear,zurücksetzen,réinitialiser,restablecer
reject,decline,deny,refuse,ablehnen,refuser,rechazar,rifiuta
disable,deactivate,turn off,switch off,deaktivieren,désactiver,desactivar
unsubscribe,opt out,abbestellen,se désabonner,darse de baja
log out,logout,sign out,log off,abmelden,déconnexion,se déconnecter,cerrar sesión,esci,sair,uitloggen
stop,end now,stoppen,arrêter,detener
hide,ausblenden,masquer,ocultar
block,ban,suspend,sperren,bloquer,bloquear
mute,silence
leave,quit,verlassen,quitter
revoke
refund
buy,purchase,pay,order now,place order,place your order,place my order,submit order,confirm order,complete order,complete purchase,confirm purchase,make payment,submit payment,kaufen,bezahlen,bestellen,bestellung aufgeben,acheter,payer,commander,comprar,pagar,acquista,paga,kopen,betalen,купить,оплатить,購入,购买,支付
sell,verkaufen,vendre,vender
publish,veröffentlichen,publier,publicar,pubblica
confirm,repeat,retype,re enter,again,confirmation,bestätigen,wiederholen,confirmer,confirmar,conferma
add,create,new,hinzufügen,erstellen,neu,neues,ajouter,créer,nouveau,añadir,agregar,crear,nuevo,nueva,aggiungi,adicionar,toevoegen,追加,添加`;

export const OTHER_ACTIONS = `
send,submit,senden,absenden,abschicken,envoyer,soumettre,enviar,invia,verzenden,versturen,wyślij,отправить,送信,提交,发送,제출
save,update,apply changes,speichern,aktualisieren,enregistrer,sauvegarder,guardar,salva,salvar,opslaan,zapisz,сохранить,保存,저장
edit,modify,change,bearbeiten,ändern,modifier,editar,modifica,bewerken,edytuj,изменить,編集,编辑
view,open,show,see,details,ansehen,anzeigen,öffnen,voir,ouvrir,afficher,ver,abrir,apri,bekijken
search,find,look up,suchen,suche,rechercher,recherche,buscar,cerca,pesquisar,zoeken,szukaj,поиск,検索,搜索,검색
next,continue,proceed,weiter,suivant,continuer,siguiente,continuar,avanti,continua,volgende,dalej,далее,次へ,下一步
back,previous,prev,go back,zurück,retour,précédent,atrás,anterior,volver,indietro,vorige,назад,戻る
close,dismiss,schließen,fermer,cerrar,chiudi,fechar,sluiten,閉じる,关闭
log in,login,sign in,log on,anmelden,einloggen,connexion,se connecter,iniciar sesión,accedi,entrar,inloggen,войти,ログイン,登录
sign up,signup,register,create account,create an account,create my account,create your account,registrieren,konto erstellen,s inscrire,créer un compte,registrarse,crear cuenta,registrati
accept,agree,annehmen,akzeptieren,accepter,aceptar,acepto,accetta
approve,genehmigen,freigeben,approuver,aprobar
enable,activate,turn on,switch on,aktivieren,activer,activar
subscribe,opt in,abonnieren,s abonner,suscribirse
download,herunterladen,télécharger,descargar,scarica,baixar,downloaden
upload,attach,hochladen,téléverser,subir,carica
export,exportieren,exporter,exportar
import,importieren,importer,importar
checkout,check out,go to checkout,proceed to checkout,zur kasse
book,reserve,buchen,reservieren,réserver,reservar
follow,folgen,suivre,seguir
reply,respond,antworten,répondre,responder
forward,weiterleiten,transférer,reenviar
share,teilen,partager,compartir
copy,kopieren,copier,copiar
print,drucken,imprimer,imprimir
start,begin,get started,starten,démarrer,empezar
finish,done,complete,fertig,terminer,finalizar
refresh,reload
restore,recover,wiederherstellen,restaurer
apply,anwenden,appliquer,aplicar
select,choose,pick,auswählen,choisir,seleccionar
pause
resume
preview,vorschau,aperçu
duplicate,clone
invite,einladen,inviter,invitar`;

export const SUBJECTS = `
email,e mail,mail,email address,e mail address,e mail adresse,adresse e mail,courriel,correo,correo electrónico,メールアドレス,邮箱
phone,telephone,tel,mobile,cell,phone number,telephone number,mobile number,contact number,telefon,telefonnummer,téléphone,numéro de téléphone,teléfono,telefone,telefoon,телефон,電話番号,电话
fax,fax number,telefax
first name,given name,forename,firstname,fname,vorname,prénom,voornaam
last name,family name,surname,lastname,lname,nachname,nom de famille,apellido,apellidos,cognome,achternaam
middle name
name,full name,fullname,nom,nom complet,nombre,nombre completo,nome,naam,vollständiger name,имя,名前,姓名
username,user name,benutzername,nom d utilisateur,usuario
password,passphrase,pwd,passwort,kennwort,mot de passe,contraseña,senha,wachtwoord,пароль,パスワード,密码
company,company name,organisation,organization,organisation name,organization name,org,employer,business name,firma,unternehmen,société,entreprise,empresa,azienda
address,street,street address,adresse,anschrift,straße,rue,dirección,calle,indirizzo
city,town,stadt,ort,ville,ciudad,città,cidade
state,province,county,bundesland,provincia
zip,zip code,postcode,postal code,post code,plz,postleitzahl,code postal,código postal
country,land,pays,país,paese
birthday,date of birth,birth date,dob,bday,geburtsdatum,date de naissance,fecha de nacimiento
website,web site,url,webseite,site web,sitio web
message,body,comment,comments,note,notes,remarks,instructions,nachricht,kommentar,commentaire,mensaje,comentario,messaggio
subject,topic,betreff,objet,sujet,asunto
quantity,qty,menge,anzahl,quantité,cantidad
amount,sum,betrag,montant,importe
price,preis,prix,precio
coupon,promo code,discount code,coupon code,voucher,gutschein
card number,kartennummer,numéro de carte
cvv,cvc,security code
ssn,social security number
cart,basket,bag,warenkorb,panier,carrito,cesta,carrello
wishlist,wish list,favourites,favorites
settings,preferences,einstellungen,paramètres,ajustes,configuración`;

/** Two names on different sides are of two things. One that takes no side may be of either. */
export const SIDES = `
billing,invoicing,rechnungsadresse,facturation,facturación
shipping,delivery,lieferadresse,livraison,envío
work,business,office
home,personal,private
primary,main
secondary,backup,alternative,alternate,emergency
from,origin,departure,sender
destination,arrival,return,recipient
min,minimum
max,maximum
current,old
public
yes,ja,oui,sí
daily
weekly
monthly
yearly,annual,annually`;

/** These narrow, widen or reverse whatever they are added to. */
export const QUALIFIERS = `
not,no,don t,never,without,non,nicht,kein,keine,nein,pas,sans,sin
all,every,everything,everyone,alle,alles,tout,tous,todo,todos,tutti
draft,entwurf,brouillon,borrador,bozza
later,schedule,später,plus tard
permanently,forever,endgültig,définitivement
test,sample
failed,error`;

export const FILLERS = `the,a,an,your,my,our,this,it,please,enter,required,optional,now,here,to,of,me,us,i,changes,form,
der,die,das,den,in,ihr,ihre,jetzt,änderungen,le,la,les,un,une,au,de,votre,vos,modifications,maintenant,el,los,al,su,tu,cambios,ahora,modifiche`;
